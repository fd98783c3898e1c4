"""A phone's download is imported, and afterwards that phone connects again."""

import pytest

from tests.support.outages import download, stored_games


@pytest.mark.parametrize("others_played", [False, True])
def test_the_phone_sends_its_rounds_after_their_import(server, ann, others_played):
    ann.play("Ann knocks with 6", 23)
    ann.context.set_offline(True)
    ann.enter("Bob goes gin", 8)
    ann.enter("Ann knocks with 2", 9)
    organiser = ann.by_http()
    if others_played:
        organiser.play({"outcome": "points", "points": {"0": 12}})
    organiser.upload(download(ann).read_bytes(), "download.json")
    organiser.confirm_import()
    counts = [len(game["rounds"]) for game in stored_games(server, ann)]
    assert counts == ([2, 3] if others_played else [3])

    ann.context.set_offline(False)
    if others_played:
        ann.tap("Combine them")
    ann.sees_rounds(3 + others_played)
    counts = [len(game["rounds"]) for game in stored_games(server, ann)]
    assert counts == ([4, 3] if others_played else [3])
