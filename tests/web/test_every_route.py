"""These walk the URL map, so a new route is covered without a new test."""

import copy
import json
import re
from random import Random
from urllib.parse import quote

import pytest

from scorekeeper.web.common.access import watch_token
from tests.support.club import SEVEN, Organiser
from tests.support.past_games import player_id
from tests.support.phone import SCRIPT, Phone, batch_on, change, knock

pytestmark = pytest.mark.both_databases

IDS = {"uid", "player_id", "change_id", "rules_id", "import_id", "night_id"}
NIGHT_LINKS = {"night_token", "board_token"}
JUNK = [
    *("", " ", "0", "1", "2", "-1", "99", "1_0", "٣", "²", "1e9", "nan", "9" * 30, "9" * 5000),
    *("\x00", "a\r\nb", "'; --", "%", "<b>", "{{ 7 }}", "\u202e", "🂡", "../..", "0:5", "x:y"),
    *("null", "[]", "{}", "[" * 3000, '"\\ud800"', '{"round": {"outcome": []}}', "0001-01-01"),
    *("9999-12-31T23:59", "2026-02-30", "knock", "tables", "melds", "points", "7h 8h", "y"),
]
FIELDS = [
    *("player_0", "player_1", "key", "change", "seen", "now", "by", "knock", "big_gin", "choices"),
    *(
        "rules",
        "currency",
        "language",
        "back",
        "page",
        "from",
        "to",
        "player",
        "way",
        "note",
        "date",
    ),
    *("pair", "name", "name0", "name3", "hidden", "into", "pasted", "dates", "numbers", "stake"),
    *("kind", "uid", "secret", "_external"),
    *("here", "new_names", "pairing", "one", "other", "sitting", "total_0", "total_1", "batch"),
]


class Group:
    """One of everything that a route can name."""

    def __init__(self, app, names=("Ann", "Bob"), way="classic"):
        self.phone = phone = Phone(app)
        imported = phone.import_games({"players": ["Eve", "Fay"]})
        self.night = night = Organiser(app, phone).start(SEVEN[:5])
        self.night_game, self.night_player = night.uids[0], player_id(phone, SEVEN[0])
        phone.start(*names, way=way, save_as="Ours")
        page = phone.play({"outcome": "points", "points": {"0": 7}})
        self.game, self.token, secret = phone.game, page.token, phone.home.split("/")[2]
        uid, undo = page.game["uid"], page.submission("Undo")[2]["change"]
        pages = phone.open(f"{phone.home}players").html + phone.open(f"{phone.home}more").html
        self.print_mark = phone.open(f"{phone.home}print/games").url.rpartition("=")[2]
        self.parts = {
            **{"secret": secret, "link": secret, "token": watch_token(secret, uid)},
            **{"uid": uid, "change_id": undo},
            "player_id": re.search(r"/players/(\d+)", pages)[1],
            "rules_id": re.search(r"/saved-rules/(\d+)", pages)[1],
            "import_id": imported.url.rpartition("/")[2],
            **{"kind": "json", "page": "games", "version": "any", "name": "page.css"},
            **{"night_token": night.link.split("/")[2], "board_token": night.board.split("/")[2]},
            **{"night_id": night.night.rpartition("/")[2], "printout": "seating", "code": "de"},
        }

    def request(self, method, rule, parts=None, fields=None, **options):
        at_night = {"uid": self.night_game, "player_id": self.night_player}
        own = at_night if "night_id" in rule.arguments else {}
        values = self.parts | own | (parts or {})
        path = re.sub(r"<[^>]*?(\w+)>", lambda part: quote(str(values[part[1]])), rule.rule)
        fields = {"csrf_token": self.token, "group": self.print_mark} | (fields or {})
        options.setdefault("headers", {"Screen-Version": SCRIPT["Screen-Version"]})
        where = "data" if method == "POST" else "query_string"
        return self.phone.client.open(
            path, method=method, buffered=True, **{where: fields}, **options
        )

    def everything(self):
        client, home = self.phone.client, self.phone.home
        return [client.get(path).text for path in (f"{home}export.json", f"{self.game}/poll")]


def routes(app, *, having=None):
    return [
        (method, rule)
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods & {"GET", "POST"})
        if having is None or rule.arguments & having
    ]


@pytest.fixture
def ours(app):
    return Group(app)


def test_every_page_opens_with_its_own_ids(app, ours):
    assert {name for _, rule in routes(app) for name in rule.arguments} == ours.parts.keys()
    for method, rule in routes(app):
        if method == "GET":
            assert ours.request(method, rule).status_code in (200, 302), rule


def test_every_route_refuses_another_groups_ids(app, ours):
    theirs = Group(app, ("Secret", "Private"))
    before = ours.everything(), theirs.everything()
    valid = {"name": "Al", "into": ours.parts["player_id"], "by": "nobody", "batch": "{}"}
    for method, rule in routes(app, having=IDS):
        for name in sorted(rule.arguments & IDS):
            reply = ours.request(
                method, rule, {name: theirs.parts[name]}, valid, follow_redirects=True
            )
            assert (reply.status_code, "Secret" in reply.text) == (404, False), (method, rule, name)
    assert (ours.everything(), theirs.everything()) == before


def test_every_route_refuses_a_replaced_link(app, ours):
    owner = Phone(app)
    owner.open(f"{ours.phone.home}replace-link")
    owner.press("Replace the link")
    for method, rule in routes(app, having={"secret", "link", "token", "uid", *NIGHT_LINKS}):
        assert ours.request(method, rule, follow_redirects=True).status_code == 404 or (
            rule.endpoint == "printing.back"
        ), (method, rule)
    assert "Start game" in ours.phone.open(f"/back/games/{ours.parts['uid']}").text


def test_a_watch_link_opens_no_other_route_and_takes_no_write(app, ours):
    before, token = ours.everything(), ours.parts["token"]
    for method, rule in routes(app, having={"secret", "link"}):
        assert ours.request(method, rule, {"secret": token, "link": token}).status_code == 404
    for _, rule in routes(app, having={"token"}):
        assert ours.request("POST", rule).status_code == 405
    assert ours.everything() == before


def test_a_nights_link_reaches_only_that_night(app, ours):
    other_night = Organiser(app, ours.phone).start(("Private", *SEVEN[:3]))
    other_id, other_game = other_night.night.rpartition("/")[2], other_night.uids[0]
    before, token = ours.everything(), ours.parts["night_token"]
    guest = copy.copy(ours)
    guest.phone = Phone(app)
    guest.token = guest.phone.open(ours.night.link).token
    guest.parts = ours.parts | dict.fromkeys(("secret", "link", "token", "board_token"), token)
    hidden = (ours.parts["secret"], ours.parts["board_token"], "Private", "Ann", "Eve")
    elsewhere = ({"night_id": other_id}, {"uid": other_game}, {"uid": ours.parts["uid"]})
    for method, rule in routes(app):
        reply = guest.request(method, rule)
        words = re.findall(r"[\w-]+", f"{reply.headers} {reply.data.decode(errors='ignore')}")
        assert set(words).isdisjoint(hidden), (method, rule)
        if "night_token" in rule.arguments:
            for parts in elsewhere:
                if parts.keys() <= rule.arguments:
                    assert guest.request(method, rule, parts).status_code == 404, (rule, parts)
        elif rule.arguments & {"secret", "link", "token", "night_id"}:
            assert reply.status_code == 404, (method, rule)
    assert ours.everything() == before


def test_a_nights_link_shows_only_results_once_the_night_is_closed(app, ours):
    ours.night.close()
    before = ours.everything()
    fields = {"total_0": 100, "total_1": 0, "seen": 0}
    for method, rule in routes(app, having={"night_token"}):
        reply = ours.request(method, rule, fields=fields)
        is_result = rule.endpoint.endswith((".home", ".standings", ".choose_name"))
        assert reply.status_code == (200 if is_result and method == "GET" else 404), (method, rule)
        board = {"night_token": ours.parts["board_token"]}
        assert "opens no club night" in ours.request(method, rule, board).text
    assert ours.everything() == before


@pytest.mark.parametrize("token", ["", "forged"])
def test_every_write_needs_its_csrf_token(app, ours, token):
    before = ours.everything()
    for method, rule in routes(app):
        assert rule.methods <= {"GET", "POST", "HEAD", "OPTIONS"}
        if method == "POST":
            assert ours.request(method, rule, fields={"csrf_token": token}).status_code == 400
        else:
            ours.request("HEAD", rule)
    assert ours.everything() == before


def test_junk_in_any_part_of_a_path_gives_no_server_error(app, ours):
    random = Random(1)
    for method, rule in routes(app):
        for name in sorted(rule.arguments):
            for junk in ("9" * 30, "2147483648", *random.sample(JUNK, 6)):
                assert ours.request(method, rule, {name: junk}).status_code < 500


def forms_on(page):
    """The fields of each form, as its page filled them in."""
    labels = {button.text for button in page.root.all("button") if "disabled" not in button.attrs}
    return [
        page.submission(label)
        for label in sorted(
            labels & {"Start game", "Save round", "Save player"}
            | labels & {"Start night", "Swap them", "Save the final score", "Add to the night"}
        )
    ]


@pytest.mark.parametrize(("players", "way"), [(2, "classic"), (4, "partnership")])
@pytest.mark.slow
def test_junk_in_any_field_gives_no_server_error(app, players, way):
    ours, random = Group(app, ("Ann", "Bob", "Cy", "Dee")[:players], way), Random(way)
    last = (
        "night.close",
        "night_seating.take_back",
        "sheet.delete",
        "group.replace_link",
        "group.delete",
    )
    for method, rule in sorted(routes(app), key=lambda route: route[1].endpoint in last):
        shown = ours.request("GET", rule)
        is_form = method == "POST" and shown.status_code == 200
        forms = forms_on(ours.phone.open(shown.request.path)) if is_form else []
        filled = forms[0][2] if forms else {}
        for _ in range(20 if filled else 4):
            names = random.sample(FIELDS, 3 if filled else 40) + random.sample(
                sorted(filled), len(filled) // 12
            )
            junk = {name: random.choice(JUNK) for name in names}
            headers = random.choice(({}, SCRIPT))
            reply = ours.request(method, rule, fields=filled | junk, headers=headers)
            assert reply.status_code < 500, (method, rule, junk)


def test_junk_anywhere_in_a_change_is_refused_or_scored(app):
    ours, random = Group(app, ("Ann", "Bob", "Cy", "Dee"), "partnership"), Random(2)
    values = [
        None,
        True,
        -1,
        0,
        1,
        3,
        10**30,
        1.5,
        "",
        "x",
        "\ud800",
        "\x00",
        [],
        [[]],
        {},
        {"0": {}},
    ]
    play = knock(0, 3, None, 9) | {"upcard": 5, "cards": {"hands": {"0": "AS"}, "melds": []}}
    seating = {"dealer": 0, "tables": [[0, 2], [1, 3]]}
    shapes = [
        {"deal": {"finished": {"0": play}, "seating": seating}},
        {"round": {"outcome": "tables", "tables": [play, {"outcome": "draw"}]}},
        {"round": {"outcome": "points", "points": {"1": 4}, "correction": True}},
        {"round": {"outcome": "melds", "hands": {"0": {"runs": 3, "sets": 3, "deadwood": 9}}}},
        {"rules": {"target": 50, "stake": "0.5"}, "opening": {"0": 5}, "first_dealer": 1},
    ]

    def spoilt(value):
        if not (value and isinstance(value, dict | list)) or random.random() < 0.15:
            return random.choice(values)
        copy = value.copy()
        place = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        copy[place] = spoilt(copy[place])
        return copy

    address = ours.game.replace("/games/", "/play/games/")
    for _ in range(300):
        game = ours.phone.client.get(address, headers=SCRIPT).json["game"]
        batch = batch_on(game, spoilt(change(**random.choice(shapes))))
        assert ours.phone.post(address, batch=json.dumps(batch)).status_code in (200, 422)
    assert ours.phone.open(f"{ours.game}/changes").status == 200
