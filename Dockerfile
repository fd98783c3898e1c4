# BASE can be any Debian image that has Python 3.11 or newer, with venv.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
COPY . /source
RUN python3 -m venv /app && /app/bin/pip install --no-cache-dir "/source[postgres]"

FROM ${BASE}
COPY --from=build /app /app
RUN useradd --uid 10001 --no-create-home scorekeeper && install -d -o scorekeeper -m 700 /data
USER 10001
ENV PATH=/app/bin:/usr/local/bin:/usr/bin:/bin \
    PYTHONUNBUFFERED=1 \
    SCOREKEEPER_DATA_DIR=/data \
    SCOREKEEPER_IN_CONTAINER=1
VOLUME /data
EXPOSE 8100
# http.client ignores any proxy that the container's environment names.
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8100); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["scorekeeper"]
CMD ["serve"]
