"""What a released pocket edition stored, and the copy that it saved, still open whole."""

import json

from tests.formats.test_formats import FORMATS, assert_has_the_pockets_sheets
from tests.support.pocket_player import PocketPlayer

PUT_STORAGE = """async ({ localStorage: values, indexedDB: { name, version, stores } }) => {
  Object.assign(localStorage, values);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [store, rows] of Object.entries(stores)) {
      const made = opening.result.createObjectStore(store, { keyPath: "uid" });
      for (const row of rows) made.put(row);
    }
  };
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
}"""


def test_the_storage_of_format_3_opens_with_its_half_entered_round(new_context, host):
    player = PocketPlayer(new_context("127.0.0.1"), host.address).open(f"{host.address}nothing")
    player.page.evaluate(PUT_STORAGE, json.loads((FORMATS[2] / "pocket-storage.json").read_bytes()))
    player.open(host.address).sees_totals(30, 0)
    game = player.page.url.partition("#")[2]
    assert_has_the_pockets_sheets(player.save_copy())
    player.go_to("games").sees("At the cabin")
    player.go_to(game).tap("5", "Save…")
    player.sees_totals(30, 11)


def test_the_copy_of_format_3_opens(new_pocket):
    player = new_pocket()
    player.open_copy((FORMATS[2] / "pocket-copy.json").read_bytes())
    assert_has_the_pockets_sheets(player.save_copy())
