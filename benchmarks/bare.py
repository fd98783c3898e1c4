"""The yardstick: the least that Flask on waitress can serve. It takes `serve`'s arguments."""

import sys

from flask import Flask
from waitress import create_server

app = Flask(__name__)


@app.get("/")
def page():
    return "<!doctype html><title>Bare</title><p>A bare page."


if __name__ == "__main__":
    server = create_server(app, host="127.0.0.1", port=int(sys.argv[-1]))
    print("Ctrl+C stops it.", flush=True)
    server.run()
