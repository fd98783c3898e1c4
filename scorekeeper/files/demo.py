"""A plausible season of made-up games."""

import datetime
from dataclasses import replace
from random import Random

from scorekeeper.codec.records import Record
from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.simulate import play_game

from .findings import Reading

# Most evenings are the same two people, as in most real groups.
_EVENINGS: list[tuple[int, tuple[str, ...], dict[str, object]]] = [
    (10, ("Ann", "Bob"), {}),
    (3, ("Ann", "Bob"), {"stake": "0.01"}),
    (2, ("Bob", "Ann"), {"preset": "oklahoma"}),
    (1, ("Ann", "Bob"), {"preset": "hollywood"}),
    (2, ("Ann", "Cy"), {"preset": "traditional"}),
    (1, ("Bob", "Dee"), {"preset": "melds"}),
    (1, ("Ann", "Bob", "Cy"), {}),
    (1, ("Ann", "Bob", "Cy", "Dee"), {"preset": "partnership"}),
    (1, ("Ann", "Bob", "Cy", "Dee"), {"preset": "penalty"}),
]
_NOTES = ("At the lake", "New deck", "On the train", "Power cut, played by candlelight", "Rain")


def demo_season(games: int, seed: int, today: datetime.date) -> Reading:
    """The last game is left unfinished, to be played on."""
    random = Random(seed)
    evenings: list[list[Record]] = []
    left = games
    while left:
        # Each kind of evening occurs once, and later evenings are chosen at random.
        kinds = _EVENINGS[len(evenings) :] or random.choices(_EVENINGS, [e[0] for e in _EVENINGS])
        _, players, settings = kinds[0]
        evenings.append([])
        for _ in range(min(left, random.randint(1, 4))):
            left -= 1
            game = Game(players, make_rules(settings), first_dealer=random.randrange(len(players)))
            note = random.choice(_NOTES) if random.random() < 0.1 else ""
            evenings[-1].append(Record(play_game(game, random, 200 if left else 2), note=note))
    days_apart = 6 if games <= 500 else 1
    records = [
        replace(record, date=today - datetime.timedelta(days_apart * (len(evenings) - number)))
        for number, evening in enumerate(evenings, 1)
        for record in evening
    ]
    return Reading(records)
