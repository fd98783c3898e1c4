"""What can go wrong between a phone and its server, and what the server ends up with."""

import json

from tests.support.client import Client

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""

# Holds the first such request until `sendHeld()`. Playwright's routing would turn the cache off.
HOLD_REQUEST = """(ending) => {
  const send = window.fetch;
  window.fetch = (address, options) => {
    if (window.sendHeld || !address.split("?")[0].endsWith(ending)) return send(address, options);
    return new Promise((resolve) => {
      window.sendHeld = async () => {
        const reply = send(address, options);
        resolve(reply);
        await Promise.allSettled([reply]);
      };
    });
  };
}"""


def hide(player):
    """Just after a poll, so that none is on its way."""
    player.waits_for_polls(1)
    player.page.evaluate(HIDE, True)


def drop_replies(player):
    """The server gets each change and saves it, and the phone hears nothing."""
    dropped = []

    def drop(route):
        on_loopback = route.request.url.replace("gin.test", "127.0.0.1")
        cookies = "; ".join(f"{c['name']}={c['value']}" for c in player.context.cookies())
        reply = route.fetch(url=on_loopback, headers=route.request.headers | {"cookie": cookies})
        dropped.append(reply.status)
        route.abort()

    player.page.route("**/play/games/*", drop)
    return dropped


def reconnect_in_turn(server, first, second):
    """After the server was stopped: it comes back, and one phone reaches it before the other."""
    second.context.set_offline(True)
    server.start()
    first.sees_all_saved()
    second.context.set_offline(False)


def stored_games(server, player):
    """The group's games as its export has them, oldest first."""
    return json.loads(Client(server.port).request(f"{player.home}export.json").text)["games"]


def rounds_by_game(server, player):
    return [len(game["rounds"]) for game in stored_games(server, player)]


def download(player):
    with player.page.expect_download() as started:
        player.from_menu("Download game file", "button")
    return started.value.path()
