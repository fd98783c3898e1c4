"""What opening a page costs on the wire: every response, compressed, with its headers."""

import http.client
from urllib.parse import urlsplit


def cold_transfer(player, path):
    """Bytes by address, for a browser that has nothing cached. Polls are not part of the page."""
    asked = set()
    player.context.on("request", lambda request: asked.add(urlsplit(request.url).path))
    player.open(path).page.wait_for_load_state()
    with player.page.expect_response("**/poll"):
        pass
    # A headless browser shows no icon, and asks for the manifest only to install.
    links = "[rel=icon]" + ", [rel=manifest]" * player.page.evaluate("isSecureContext")
    asked |= {link.get_attribute("href") for link in player.page.locator(links).all()}
    asked |= {"/worker.js"} if "manifest" in links else set()
    port = urlsplit(player.origin).port
    return {path: _bytes_of(port, path) for path in asked if not path.endswith("/poll")}


def _bytes_of(port, path):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    assert response.status == 200, path
    head = sum(len(f"{name}: {value}\r\n") for name, value in response.headers.items())
    size = len("HTTP/1.1 200 OK\r\n\r\n") + head + len(response.read())
    connection.close()
    return size
