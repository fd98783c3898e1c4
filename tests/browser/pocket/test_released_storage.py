"""What a released pocket edition stored, and the copy that it saved, still open whole."""

import json

import pytest

from tests.formats.test_formats import POCKET_FORMATS, assert_has_the_pockets_sheets
from tests.support.pocket_player import PocketPlayer

pytestmark = pytest.mark.parametrize("released", POCKET_FORMATS, ids=lambda path: path.name)

PUT_STORAGE = """async ({ localStorage: values, indexedDB: { name, version, stores } }) => {
  Object.assign(localStorage, values);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [store, rows] of Object.entries(stores)) {
      const isBook = store === "book";
      const made = opening.result.createObjectStore(store, isBook ? {} : { keyPath: "uid" });
      for (const row of rows) made.put(row, isBook ? "book" : undefined);
    }
  };
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
}"""


def test_the_storage_opens_with_its_half_entered_round(new_context, host, released):
    player = PocketPlayer(new_context("127.0.0.1"), host.address).open(f"{host.address}nothing")
    player.page.evaluate(PUT_STORAGE, json.loads((released / "pocket-storage.json").read_bytes()))
    player.open(host.address).sees_totals(30, 0)
    game = player.page.url.partition("#")[2]
    assert_has_the_pockets_sheets(player.save_copy(), released)
    said = player.preview_copy((released / "pocket-copy.json").read_bytes())
    assert "This copy has nothing new." in said
    player.go_to("games").sees("At the cabin")
    player.go_to(game).tap("5", "Save…")
    player.sees_totals(30, 11)


def test_the_copy_opens(new_pocket, released):
    player = new_pocket()
    player.open_copy((released / "pocket-copy.json").read_bytes())
    assert_has_the_pockets_sheets(player.save_copy(), released)
