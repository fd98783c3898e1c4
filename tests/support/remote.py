"""A running server as an app, so that a `Phone` can set games up on it with no browser."""

import http.client
from contextlib import closing

from werkzeug import Request, Response
from werkzeug.test import Client


class RemoteApp:
    def __init__(self, port):
        self.port = port

    def test_client(self):
        return Client(Request.application(self._forward))

    def _forward(self, request):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            headers = {name: value for name, value in request.headers if value}
            connection.request(request.method, request.full_path, request.get_data(), headers)
            reply = connection.getresponse()
            return Response(reply.read(), reply.status, reply.getheaders())
