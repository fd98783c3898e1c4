import json
import threading

import pytest
from sqlalchemy import delete, select

from scorekeeper.codec.records import Record
from scorekeeper.gin.game import Game
from scorekeeper.gin.rules import Rules
from scorekeeper.store import housekeeping
from scorekeeper.store.database.connection import DAY, now
from scorekeeper.store.games.new_games import NewGame, add_games, new_uid, rows_for
from scorekeeper.store.models.games import GameRow
from scorekeeper.store.models.groups import GroupRow
from scorekeeper.store.players import find_or_add
from tests.store.contents import checked_rounds, rows_of
from tests.support.club import SEVEN, Organiser
from tests.support.phone import Phone, gin
from tests.support.servers import wait_until

pytestmark = pytest.mark.both_databases

IMPORTED = {"players": ["Eve", "Fay"], "rounds": [{"outcome": "points", "points": {"Eve": 101}}]}


@pytest.fixture
def clear_out_after(database, monkeypatch):
    def clear_out(days):
        monkeypatch.setattr(housekeeping, "now", lambda: now() + int(days * DAY))
        housekeeping.clear_out(database)
        return rows_of(database)

    return clear_out


def test_a_game_stays_in_the_bin_for_thirty_days_and_then_all_of_it_goes(phone, clear_out_after):
    phone.start()
    phone.play(gin(0, 10))
    phone.start("Ann", "Cy")
    phone.play(gin(0, 10), gin(1, 5))
    phone.delete_game()
    assert len(clear_out_after(29.9)["games"]) == 2
    rows = clear_out_after(30.1)
    (game,) = rows["games"]
    assert game.deleted_at is None
    for table in ("seats", "rounds", "changes", "results"):
        assert {row.game_id for row in rows[table]} == {game.id}
    assert sorted(player.name for player in rows["players"]) == ["Ann", "Bob"]


def test_a_deleted_group_stays_for_thirty_days_and_then_all_of_it_goes(
    app, phone, other_phone, clear_out_after
):
    other_phone.start()
    other_phone.play(gin(0, 10))
    others = clear_out_after(1)
    phone.start("Ann", "Bob")
    phone.delete_game()
    clear_out_after(31)
    phone.start("Ann", "Bobby", save_as="Lake rules")
    phone.open(f"{phone.home}players")
    phone.follow("Bobby")
    phone.press("Save player", {"name": "Bob"})
    phone.open(phone.game)
    phone.play(gin(0, 10), gin(0, 5))
    phone.press("Undo")
    payment = {"payer": "Fay", "payee": "Eve", "amount": "1"}
    beside_games = {"payments": [payment], "earlier_records": [{"Eve": 3, "Fay": 2}]}
    phone.upload(json.dumps({"format": 1, "games": [IMPORTED]} | beside_games).encode(), "a.json")
    phone.confirm_import()
    phone.upload(b"Ann,Bob\n9,0\n0,12\n")
    night = Organiser(app, phone).start(SEVEN[:4])
    leaver, opponent = next(iter(night.tables.values()))
    night.leave(leaver)
    phone.press(f"Give {opponent} a walkover")
    night.finish_sitting()
    night.press("Next sitting")
    phone.open(f"{phone.home}delete")
    phone.press("Delete the whole group")
    assert not [name for name, rows in clear_out_after(0).items() if not rows], "all take part"
    rows = clear_out_after(29.9)
    assert (len(rows["groups"]), len(rows["games"]), len(rows["saved_rules"])) == (2, 6, 1)
    assert clear_out_after(30.1) == others


def test_an_import_stays_and_an_undone_one_goes(phone, clear_out_after):
    phone.start()
    before = clear_out_after(1)
    phone.import_games(IMPORTED)
    assert len(clear_out_after(400)["games"]) == 2
    phone.open(f"{phone.home}import")
    phone.press("Undo import")
    phone.press("Undo import")
    assert len(clear_out_after(29.9)["games"]) == 2
    after = clear_out_after(30.1)
    assert (len(after["purged_games"]), after | {"purged_games": []}) == (1, before)


def test_an_upload_that_nobody_confirms_is_kept_for_a_day(phone, clear_out_after):
    phone.upload(b"Ann,Bob\n9,0\n0,12\n")
    assert clear_out_after(0.9)["upload_pieces"]
    rows = clear_out_after(1.1)
    assert (rows["imports"], rows["upload_pieces"]) == ([], [])


def test_who_made_a_group_is_forgotten_after_an_hour(phone, clear_out_after):
    phone.start()
    assert clear_out_after(0.9 / 24)["groups"][0].maker
    assert clear_out_after(1.1 / 24)["groups"][0].maker is None


def test_a_player_is_not_cleared_while_being_seated(make_app, postgres_settings):
    phone = Phone(app := make_app(postgres_settings))
    phone.start()
    database = app.extensions["database"]
    with database.writing() as connection:
        connection.execute(delete(GameRow))
    cleaner = threading.Thread(target=housekeeping.clear_out, args=(database,))

    def cleaner_waits():
        with database.connect() as connection:
            return connection.exec_driver_sql("SELECT 1 FROM pg_locks WHERE NOT granted").first()

    with database.writing() as connection:
        group_id = connection.scalar(select(GroupRow.id))
        ids = find_or_add(connection, group_id, ["Ann", "Bob"])
        cleaner.start()
        wait_until(lambda: not cleaner.is_alive() or cleaner_waits())
        game = NewGame(Record(Game(("Ann", "Bob"), Rules())), new_uid())
        add_games(connection, [rows_for(game, group_id, ids)])
    cleaner.join()
    assert checked_rounds(database) == {game.uid: []}
