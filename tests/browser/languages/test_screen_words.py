"""How the play screen gets its words, and keeps them."""

import re

from playwright.sync_api import expect

# Every text that the screen ever draws, however briefly.
RECORD_TEXTS = """
  window.drawn = "";
  new MutationObserver(() => (drawn += document.getElementById("screen")?.textContent ?? ""))
    .observe(document, { subtree: true, childList: true, characterData: true });
"""


def fetched_catalogues(player):
    asked = set()
    player.context.on("request", lambda sent: asked.update(re.findall(r"words/(\w+)", sent.url)))
    return asked


def test_two_phones_in_one_game_differ_and_fetch_only_their_own(new_player):
    ann, bob = new_player(), new_player(locale="de-DE")
    by_ann, by_bob = fetched_catalogues(ann), fetched_catalogues(bob)
    bob.context.add_init_script(RECORD_TEXTS)
    bob.open(ann.start().game)
    bob.tap("Bob klopft mit 6", "2", "3", "OK…")
    bob.sees("Runde 2 · bis 100")
    ann.sees("Round 1 was entered on another phone")
    assert "Round" not in bob.page.evaluate("drawn")
    assert (by_ann, by_bob) == (set(), {"de"})
    expect(bob.page.locator("html")).to_have_attribute("lang", "de-DE")


def test_the_screen_opens_in_its_language_with_no_server(own_server, new_player):
    game = new_player().open_game({"players": ["Ann", "Bob"], "rules": {"stake": "0.10"}}).game
    bob = new_player(locale="fr-FR").open(game)
    bob.waits_for_offline_copy()
    screen = bob.page.url
    own_server.kill()
    bob.open_tab()
    bob.open(screen).tap("Bob fait gin", "9", "0", "OK…")
    bob.sees("Bob a gagné 115 à 0.")
    bob.sees(re.compile(r"\d+,\d0 à Bob"))
    bob.sees(re.compile(r"Gardé sur ce téléphone\s: 1 manche"))


def test_the_switch_reaches_a_screen_that_the_browser_has_cached(ann):
    ann.waits_for_offline_copy()
    screen = ann.page.url
    ann.open(f"{ann.home}more").follow("Settings …")
    ann.click("Español")
    ann.sees("Ajustes")
    ann.open(screen).sees("Ronda 1 · a 100")
    ann.open(f"{ann.home}more").follow("Ajustes …")
    ann.click("English")
    ann.sees("Settings")
    ann.open(screen).sees("Round 1 · to 100")


def test_words_from_an_older_release_are_replaced(new_player):
    bob = new_player(locale="de").open(new_player().start().game)
    bob.waits_for_offline_copy()
    old = {"language": "de", "address": "/static/old/words/de.json", "texts": {"Undo": "Alt"}}
    bob.page.evaluate("(old) => localStorage.setItem('catalogue', JSON.stringify(old))", old)
    bob.page.reload()
    expect(bob.control("Rückgängig")).to_be_visible()


def test_the_screen_works_in_english_until_its_words_arrive(new_player):
    bob = new_player(locale="de")
    bob.context.route("**/words/*", lambda route: route.abort())
    bob.open(new_player().start().game).play("Bob goes gin", 9)
    bob.context.unroute("**/words/*")
    bob.page.reload()
    bob.sees("Runde 2")
