"""In the pseudo-language, no step of an import or of the play screen shows a Latin word."""

import pytest

from tests.support.pseudo_language import CODE, pseudo, unmarked
from tests.support.tours import (
    WAYS_IN_PLAY,
    open_short_game,
    steps_of_a_game,
    switch_language,
)

NAMES = ("Δάφνη", "Λάμπρος", "Σωτήρης", "Φωτεινή", "Ξένια")


@pytest.fixture
def server(pseudo_server):
    return pseudo_server


@pytest.fixture
def player(new_player):
    return new_player(host="127.0.0.1", service_workers="block")


def test_the_check_finds_english_and_bare_names(player):
    player.page.set_content(f"<p title='Tip'>{pseudo('Undo')} now</p><b>{NAMES[0]}</b>")
    assert unmarked(player.page, NAMES) == [
        f"translatable name: {NAMES[0]}",
        "unmarked: Tip",
        f"unmarked: {pseudo('Undo')} now",
    ]


def test_one_file_adds_a_language(new_player):
    player = new_player(locale=CODE).open("/")
    player.sees(pseudo("Start game"))
    player.unfold(pseudo("Settings")).sees("Русский")


def test_an_imports_questions_previews_and_refusals(player):
    player.open("/new").unfold("More tools").click("Import old scores")
    switch_language(player, CODE)
    home, heading, found = player.home, ",".join(NAMES[:2]), []
    for rows in ("12,\n,30\n9,", "101,20\n30,110", "12,\n,30\n9,\n3.5,", ""):
        player.open(f"{home}import").fill(pasted=f"{heading}\n{rows}")
        player.click(pseudo("Preview"))
        found += unmarked(player.page, NAMES)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("way", WAYS_IN_PLAY)
def test_every_step_of_the_play_screen(player, way):
    open_short_game(player, way, NAMES, CODE).waits_for_offline_copy()
    player.context.set_offline(True)
    found = {
        fault for _ in steps_of_a_game(player, pseudo) for fault in unmarked(player.page, NAMES)
    }
    for link in ("New game", "Games"):
        player.follow(pseudo(link))
        found.update(unmarked(player.page, NAMES))
    assert not found, "\n".join(found)
