"""What the pocket edition's upgrade makes of a game that format 3 archived."""

from tests.support.node import run_script

UPGRADED = """([count, replaced]) => {
  const setup = { players: ["Ann", "Bob"], rules: { ...DECLARED.defaults, target: null } };
  const data = { outcome: "points", points: { 0: 2 } };
  const rounds = Array.from({ length: count }, (_, index) => ({ key: `k${index}`, data }));
  const game = { ...emptyGame({ ...setup, first_dealer: 0 }, "a".repeat(16), ""), rounds };
  return upgradedFromFormat3({ ...newlySaved(game, 0), stamps: undefined, replaced }).map(
    (saved) => [saved.rounds.length, saved.opening, writtenStamps(saved)],
  );
}"""


def upgraded(count, *replaced):
    return run_script("pocket/copies/opening_copies.js", UPGRADED, [[count, replaced]])[0]


def test_what_was_corrected_or_removed_is_later_than_what_was_not():
    ((_, _, stamps),) = upgraded(2, {"key": "k1"}, {"key": "gone"}, {"note": "Cabin"})
    assert stamps["rounds"] == [["k0", 0], ["k1", 1]]
    assert (stamps["removed"], stamps["details"]) == ({"gone": 1}, {"note": 1})


def test_rounds_that_no_file_could_hold_go_on_in_a_second_game():
    games = [(count, opening) for count, opening, _ in upgraded(20_001)]
    assert games == [(20_000, {}), (1, {"0": 40_000, "1": 0})]
