"""Whether the last round shows whole, in each way of play, mode, text size and notice."""

from scorekeeper.codec.game_json import write_record
from scorekeeper.codec.records import Record
from tests.games import game_of_length

NAMES = ("Margaret", "Christopher", "Christine", "Jonathan")
WAYS = ("standard", "hollywood", "three", "partnership with all", "penalty for four", "melds")
CAPTAINS = {
    "players": NAMES,
    "rules": {"preset": "captains", "oklahoma": True, "stake": "0.05"},
    "rounds": [
        {"outcome": "gin", "by": NAMES[0], "deadwood": {name: 4}, "upcard": 7} for name in NAMES[1:]
    ],
    "in_play": {"upcards": {"0": {"upcard": 7}}},
}

# It presses keys itself, so that it runs alike in any browser, and takes one call.
FAULTS = """(() => {
  const faults = [];
  const press = (name) => [...document.querySelectorAll("#screen button")]
    .find((key) => (key.getAttribute("aria-label") ?? key.textContent) === name)?.click();
  const look = (when) => {
    const box = (element) => element.getBoundingClientRect();
    const sheet = box(document.querySelector("#sheet"));
    const row = box([...document.querySelectorAll("#sheet .round")].pop());
    const isWhole = row.top >= Math.max(sheet.top, 0) - 1 && row.bottom <= sheet.bottom + 1;
    if (!isWhole) faults.push(`${when}: the last round is cut`);
    if (box(document.querySelector("#panel")).bottom > innerHeight + 1) {
      faults.push(`${when}: the keys are cut`);
    }
    if (box(document.querySelector("#board")).top < -1) faults.push(`${when}: the totals are cut`);
  };
  for (const mode of ["usual", "bigKeys", "pointsOnly"]) {
    for (const size of [100, 150, 200]) {
      localStorage.setItem("screen", JSON.stringify({ [mode]: true }));
      document.documentElement.style.fontSize = `${size}%`;
      dispatchEvent(new Event("resize"));
      for (const key of ["Dismiss", "Edit round 3,Delete", "Undo", "Redo", "Undo"]) {
        key.split(",").forEach(press);
        look(`${mode} at ${size}% after ${key}`);
      }
    }
  }
  return document.querySelector("#notice .told") ? faults : ["no notice was shown"];
})()"""


def games_in_play():
    games = (game_of_length(way, 4, NAMES, False) for way in WAYS)
    return [*(write_record(Record(game)) for game in games), CAPTAINS]
