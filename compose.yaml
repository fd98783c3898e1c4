# See "In a container" in docs/hosting.md.
services:
  scorekeeper:
    build: .
    ports:
      # Behind a proxy on this host, set it to 127.0.0.1:8100.
      - "${SCOREKEEPER_PUBLISH:-8100}:8100"
    environment:
      # The address by which phones reach this host, such as http://192.168.1.20:8100.
      SCOREKEEPER_PUBLIC_URL: ${SCOREKEEPER_PUBLIC_URL:-}
      SCOREKEEPER_TRUSTED_PROXY: ${SCOREKEEPER_TRUSTED_PROXY:-}
      SCOREKEEPER_NEW_GROUPS_PER_HOUR: ${SCOREKEEPER_NEW_GROUPS_PER_HOUR:-}
      SCOREKEEPER_DATABASE_URL: ${SCOREKEEPER_DATABASE_URL:-}
      SCOREKEEPER_SECRET_KEY: ${SCOREKEEPER_SECRET_KEY:-}
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
