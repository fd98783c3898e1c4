"""The pocket edition, briefly, where storage and service workers are another maker's."""

import json

from scorekeeper.codec.game_json import read_record
from tests.support.static_host import StaticHost

# The driver cannot fetch a download, so the page keeps the file's text.
KEEP_DOWNLOADS = """(URL.createObjectURL = (file) => {
  file.text().then((text) => (window.downloaded = text));
  return "#more";
}, addEventListener("click", (event) => event.target.download && event.preventDefault()), true)"""


def test_a_game_outlasts_its_host_and_a_newer_build_and_reaches_a_server(
    player, phone, tmp_path, monkeypatch
):
    with StaticHost(tmp_path / "host") as host:
        player.open(host.address)
        player.fill("Player 1", "Margaret")
        player.fill("Player 2", "Jonathan")
        player.tap("Start game")
        player.enter("Margaret knocks with 6", 23)
        player.sees_all_saved()
        player.wait_for(lambda: player.evaluate("!!navigator.serviceWorker.controller"), "a worker")
        host.publish_newer_build(monkeypatch, "newer")
        player.reload()
        player.wait_for(lambda: player.evaluate("window.build") == "newer", "the newer build")
    player.reload()
    player.enter("Margaret goes gin", 60)
    player.sees_all_saved()
    player.evaluate("localStorage.clear()")
    player.reload()
    player.follow("Print")
    player.sees("Final tally 354 0")

    player.evaluate(f"location.hash = 'more', {KEEP_DOWNLOADS}")
    player.tap("Save a copy")
    copy = player.wait_for(lambda: player.evaluate("window.downloaded"), "the copy")
    phone.upload(copy.encode(), "copy.json")
    phone.confirm_import()
    export = phone.client.get(f"{phone.home}export.json")
    assert (
        read_record(export.json["games"][0]).game == read_record(json.loads(copy)["games"][0]).game
    )
    (file := tmp_path / "export.json").write_bytes(export.data)
    player.driver.find_element("css selector", "[type=file]").send_keys(str(file))
    player.sees("1 game is the same here.")
