"""A server's group and a pocket edition, with the same few verbs, for testing copies."""

import json
import secrets
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from scorekeeper.codec import stamps
from scorekeeper.copies.planning import Answer
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.services import players
from scorekeeper.services.transfer import importing
from scorekeeper.services.transfer.import_matching import Choices, match_games
from scorekeeper.store import groups, imports
from scorekeeper.store.players import Player, player_names
from scorekeeper.store.statistics.earlier_wins import enter_earlier_record
from scorekeeper.wording.copy_words import describe_news, describe_questions
from tests.support.node import NODE, with_module
from tests.support.phone import SCRIPT, Phone, batch_on, change

TARGETS = {"tally": None, "long": 9999, "standard": 100}


class Holder:
    """`now` is what its clock says, in seconds."""

    def __init__(self):
        self.now = time.time()

    def score(self, uid, seat, amount, day="2026-03-14", key=None):
        """Adds a round, or corrects the one with that key. Returns the key."""
        key = key or f"p{secrets.token_hex(9)}"
        round_ = {"outcome": "points", "points": {str(seat): amount}, "entered": f"{day}T20:00:00"}
        self.change(uid, {"round": round_}, key)
        return key

    def live(self):
        return [game for game in self.games() if not game["deleted"]]

    def sheets(self):
        """Each game of its copy that has rounds: the names, the note, and each round's points."""
        return sorted(
            (
                game["players"],
                game.get("note", ""),
                [sum(round_["points"].values()) for round_ in game["rounds"]],
            )
            for game in json.loads(self.copy())["games"]
            if game["rounds"]
        )

    def points(self):
        return sorted(amounts for _names, _note, amounts in self.sheets())

    def earlier_records(self):
        records = json.loads(self.copy()).get("earlier_records", [])
        return sorted(sorted(record.items()) for record in records)


class Pocket(Holder):
    def __init__(self, node):
        super().__init__()
        self._node, self._name = node, secrets.token_hex(8)

    def start(self, names, way="tally"):
        return self._ask("start", names, {"target": TARGETS[way]}, "2026-03-14")

    def change(self, uid, values, key=None):
        self._ask("change", uid, values, key)

    def move(self, uid, into_bin):
        self._ask("move", uid, into_bin)

    def rename(self, old, new):
        self._ask("rename", old, new)

    def games(self):
        return self._ask("games")

    def copy(self):
        return self._ask("copy")

    def take(self, text, answer="both"):
        """Returns the titles that the preview lists."""
        return self._ask("take", text, answer)

    def _ask(self, *command):
        print(
            json.dumps([self._name, int(self.now * 1000), *command]),
            file=self._node.stdin,
            flush=True,
        )
        return json.loads(self._node.stdout.readline())


class Server(Holder):
    def __init__(self, app, database):
        super().__init__()
        self.phone, self._database = Phone(app), database
        self.phone.open("/new")
        self._token = self.phone.press("Import old scores").token
        with database.reading() as connection:
            self._group = max(group.id for group in groups.list_groups(connection))

    def start(self, names, way="tally"):
        with self._clock():
            page = self.phone.start(*names, target=TARGETS[way])
        return page.game["uid"]

    def change(self, uid, values, key=None):
        game = self.phone.ask(f"play/games/{uid}?all")["game"]
        sent = change(**values) | {"round_key": key, "position": key and len(game["rounds"]) + 1}
        batch = batch_on(game, sent)
        reply = self._post(uid, batch=json.dumps(batch))
        assert reply["accepted"], reply.get("refusal")

    def move(self, uid, into_bin):
        self._post(f"{uid}/bin", deleted=json.dumps(into_bin))

    def rename(self, old, new):
        ids = self._ids()
        with self._clock():
            if new in ids:
                players.merge_players(self._database, self._group, ids[old], ids[new])
            else:
                players.save_player(self._database, self._group, Player(ids[old], new, False))

    def enter_record(self, wins):
        ids = self._ids()
        with self._clock(), self._database.writing() as connection:
            by_id = {ids[name]: count for name, count in wins.items()}
            enter_earlier_record(connection, self._group, by_id)

    def games(self):
        with self._database.reading() as connection:
            ids = [mark.id for mark in imports.game_marks(connection, self._group)]
            return [
                {"uid": saved.uid, "deleted": saved.deleted_at is not None}
                | {"players": list(saved.game.players), "stamps": {"origin": saved.origin}}
                | {"rounds": [round_._asdict() for round_ in saved.rounds]}
                for saved in imports.games_by_id(connection, ids)
            ]

    def copy(self):
        return self.phone.client.get(f"{self.phone.home}export.json").text

    def take(self, text, answer="both"):
        reading = read_file(text.encode(), Options())
        with self._database.reading() as connection:
            plan = match_games(connection, self._group, reading, Choices()).plan
        address = importing.open_import(self._database, self._group, "copy.json")
        importing.claim_import(address)
        with self._clock():
            answers = dict.fromkeys(range(len(reading.records)), Answer(answer))
            importing.run_import(address, reading, Choices(answers=answers))
        return [shown.title for shown in (*describe_news(plan), *describe_questions(plan))]

    def _ids(self):
        with self._database.reading() as connection:
            return {name: id_ for id_, name in player_names(connection, self._group).items()}

    def _clock(self):
        return patch.object(stamps, "time", SimpleNamespace(time_ns=lambda: int(self.now * 1e9)))

    def _post(self, path, **fields):
        address, fields = (
            f"{self.phone.home}play/games/{path}",
            fields | {"csrf_token": self._token},
        )
        with self._clock():
            reply = self.phone.client.post(address, data=fields, headers=SCRIPT)
        assert reply.status_code == 200, reply.text
        return reply.json


def without_stamps(copy):
    """As release 3 exported it."""
    games = json.loads(copy)["games"]
    return json.dumps([{key: game[key] for key in game if key != "stamps"} for game in games])


@contextmanager
def node_for_pockets(folder):
    driver = Path(__file__).with_name("pocket_in_node.js").read_text("utf-8")
    script = folder / "pockets.cjs"
    script.write_text(with_module("pocket/copies/opening_copies.js", driver), "utf-8")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([NODE, script], encoding="utf-8", **pipes) as node:
        yield node
