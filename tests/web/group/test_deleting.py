import pytest

pytestmark = pytest.mark.both_databases


def test_a_group_is_deleted_only_after_a_question(phone):
    phone.start()
    phone.open(f"{phone.home}more")
    assert "Delete the group?" in phone.follow("Delete the group").text
    assert phone.client.get(phone.game).status_code == 200
    phone.press("Delete the whole group")
    assert phone.client.get(phone.game).status_code == 404
    assert "Start game" in phone.open("/").text
