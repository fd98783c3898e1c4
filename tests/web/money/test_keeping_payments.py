"""Payments and earlier records through files, backups, housekeeping and merges."""

import json
from contextlib import closing

import pytest
from sqlalchemy import delete

from scorekeeper.codec.ledger_json import read_ledger
from scorekeeper.gin.refusals import GinError
from scorekeeper.settings import Settings
from scorekeeper.store.database.copies import copy_tables
from scorekeeper.store.database.schema import open_database
from scorekeeper.store.housekeeping import clear_out, discard_group
from scorekeeper.store.models import Base
from scorekeeper.store.models.games import GameRow
from scorekeeper.store.models.groups import GroupRow
from tests.store.contents import rows_of
from tests.web.money.staked import exported, game, merge, settle_up, to_pay

pytestmark = pytest.mark.both_databases

PAYMENT = {"payer": "Bob", "payee": "Ann", "amount": "1.50", "date": "2026-03-15"}


def import_file(phone, **contents):
    phone.upload(json.dumps({"format": 1, "games": []} | contents).encode(), "games.json")
    return phone.confirm_import()


@pytest.fixture
def paid(phone):
    games = [game("Ann", "Bob", 500)]
    import_file(phone, games=games, currency="EUR", earlier_records=[{"Ann": 30, "Bob": 20}])
    settle_up(phone)
    phone.press("Paid", {"now": "2026-03-15T10:00:00"})


def test_an_export_carries_them_and_they_count_once_however_often_imported(
    phone, other_phone, paid
):
    file = exported(phone)
    days = {"games_from": "2026-03-14", "games_to": "2026-03-14"}
    assert file["payments"] == [
        PAYMENT | days | {"amount": "5.00", "id": file["payments"][0]["id"]}
    ]
    assert (file["currency"], file["earlier_records"]) == ("EUR", [{"Ann": 30, "Bob": 20}])
    for importer in (other_phone, other_phone, phone):
        import_file(importer, **file)
        assert exported(importer) == file


def test_a_plain_groups_export_has_none_of_these_keys(phone):
    phone.import_games(game("Ann", "Bob", 5, stake=None))
    assert not {"currency", "payments", "earlier_records"} & exported(phone).keys()


def test_an_older_file_does_not_bring_back_a_payment_that_was_taken_back(phone, paid):
    file = exported(phone)
    settle_up(phone)
    phone.press("Take back")
    import_file(phone, **file)
    assert "payments" not in exported(phone)


def test_equal_payments_without_ids_each_count_once(phone):
    for _ in range(2):
        import_file(phone, games=[game("Ann", "Bob", 500)], payments=[PAYMENT, PAYMENT])
    assert to_pay(settle_up(phone)) == ["Bob pays Ann 2.00"]


def test_undoing_an_import_takes_its_payments_and_records(phone, paid):
    done = import_file(phone, payments=[PAYMENT], earlier_records=[{"Ann": 1, "Cy": 2}])
    token = phone.open(f"{phone.home}stakes").value("csrf_token")
    phone.client.post(f"{done.url}/undo", data={"csrf_token": token})
    file = exported(phone)
    assert (len(file["payments"]), len(file["earlier_records"])) == (1, 1)


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ({"currency": "dollars"}, "“currency”"),
        ({"payments": [PAYMENT, PAYMENT | {"amount": "-1"}]}, "Payment 2: “amount”"),
        ({"payments": [PAYMENT | {"amount": 1.5}]}, "must be text"),
        ({"payments": [PAYMENT | {"payee": "bob"}]}, "Two players are called"),
        ({"payments": [PAYMENT | {"date": "soon"}]}, "“date”"),
        ({"payments": [PAYMENT | {"id": "\x00"}]}, "An id"),
        ({"earlier_records": [{"Ann": 3}]}, "two players"),
        ({"earlier_records": [{"Ann": 3, "Bob": -1}]}, "two players"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(data, named):
    with pytest.raises(GinError, match=named):
        read_ledger(data)


def test_a_copy_of_the_database_has_them(database, paid, tmp_path):
    with closing(open_database(Settings(tmp_path / "copy"))) as copy:
        with database.reading() as source, copy.writing() as target:
            copy_tables(source, target, Base.metadata.sorted_tables)
        rows = rows_of(copy)
    assert rows == rows_of(database)
    assert (len(rows["payments"]), len(rows["earlier_wins"])) == (1, 2)


def test_housekeeping_keeps_them_past_their_games_but_not_past_their_group(phone, database, paid):
    with database.writing() as connection:
        connection.execute(delete(GameRow))
        group_id = connection.scalar(GroupRow.__table__.select())
    clear_out(database)
    assert to_pay(settle_up(phone)) == ["Ann pays Bob €5.00"]
    discard_group(database, group_id)
    clear_out(database)
    assert not any(rows_of(database).values())


def test_a_merge_carries_payments_and_adds_up_records(phone, paid):
    import_file(
        phone,
        games=[game("Ann", "Rob", 200)],
        payments=[PAYMENT | {"payer": "Rob"}, PAYMENT | {"payee": "Rob"}],
        earlier_records=[{"Rob": 2, "Ann": 1}],
    )
    merge(phone, "Rob", "Bob")
    assert to_pay(settle_up(phone)) == ["Bob pays Ann €0.50"]
    assert exported(phone)["earlier_records"] == [{"Ann": 31, "Bob": 22}]


def test_two_with_a_record_against_each_other_are_not_merged(phone, paid):
    import_file(phone, games=[game("Ann", "Rob", 200)], earlier_records=[{"Rob": 2, "Bob": 1}])
    before = exported(phone)
    assert "cannot be one person" in merge(phone, "Rob", "Bob").text
    assert exported(phone) == before
