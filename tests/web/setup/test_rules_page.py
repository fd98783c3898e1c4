from types import SimpleNamespace

import pytest

from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.ways import WAYS
from scorekeeper.web.setup.rules_presenter import rule_sections
from scorekeeper.wording.rule_choices import WAY_CHOICES
from scorekeeper.wording.way_words import explained, reminder


def sections(players=2, **settings):
    """The text of each, by the first words of its title."""
    game = Game(("",) * players, make_rules(settings))
    return {
        section.title.partition(":")[0]: " ".join(point.text for point in section.points)
        for section in rule_sections(game, "USD")
    }


@pytest.mark.parametrize("way", WAYS)
def test_every_way_can_be_chosen_and_is_explained(way):
    choice = WAY_CHOICES[way.name]
    chosen = Game(("",) * choice.players, choice.rules).way
    assert type(chosen) is way
    assert explained(chosen) and reminder(chosen)


@pytest.mark.parametrize("words", [explained, reminder])
def test_an_unknown_way_is_an_error(words):
    with pytest.raises(KeyError):
        words(SimpleNamespace(name="rummy", rules=make_rules({})))


def test_a_rounds_bonuses_count_toward_the_target():
    assert "such as for gin, count toward the target. Those of the final" in sections()["The end"]


def test_each_game_of_hollywood_has_its_own_bonuses():
    end = sections(preset="hollywood", third_column_double=True)["The end"]
    assert "Each of the three has a final tally of its own, with its own bonuses." in end
    assert "Both final tallies of game 3 are doubled" in end


def test_a_settings_sentence_stands_in_its_section_and_only_if_it_applies():
    oklahoma = sections(preset="oklahoma", gin_boxes=2, undercut_boxes=1)
    assert "If the upcard is a spade" in oklahoma["Scoring a round"]
    assert "earns 2 extra boxes. An undercut earns 1 extra box." in oklahoma["The end"]
    assert "upcard" not in "".join(sections().values())
    assert sections(target=None, gin_boxes=2)["The end"].endswith("It has no end.")


@pytest.mark.parametrize(
    ("players", "settings", "sentence"),
    [
        (2, {"game_stake": "5"}, "Each loser pays the winner $5.00"),
        (2, {"stake": "0.005", "target": None}, "$0.005 a point for the difference. Only the"),
        (3, {"stake": "1", "preset": "captains"}, "the whole amount with each opponent"),
        (4, {"stake": "1", "preset": "partnership"}, "Partners share"),
    ],
)
def test_stakes_are_explained(players, settings, sentence):
    assert sentence in sections(players, **settings)["Stakes"]


def test_a_game_with_no_stake_has_no_word_of_money():
    assert list(sections()) == ["The game", "Scoring a round", "The end"]


def test_a_games_rules_lead_first_to_changing_them(phone):
    phone.start()
    text = phone.open(f"{phone.game}/rules").text
    assert text.index("Change the house rules") < text.index("The game")
    assert phone.page.control("a", "Change the house rules").attrs["href"].endswith("/rules")
