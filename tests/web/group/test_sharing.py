from dataclasses import replace
from urllib.parse import urlsplit

import segno

from scorekeeper import network
from tests.support.phone import Phone, change, gin


def shared(phone, which):
    return phone.open(f"{phone.game}/share").root.one(id=which).text


def test_on_localhost_the_code_holds_the_address_for_phones(phone, app, monkeypatch):
    app.config["LISTENING_ON"] = "0.0.0.0"
    monkeypatch.setattr(network, "phone_addresses", lambda: ["192.168.1.20"])
    phone.start()
    link = shared(phone, "join")
    assert link == f"http://192.168.1.20:80{phone.home}?game={phone.game[-16:]}"
    drawn = segno.make_qr(link).svg_inline().rpartition(' d="')[2].partition('"')[0]
    assert drawn in phone.page.html


def test_a_server_that_phones_cannot_reach_says_so(phone):
    phone.start()
    assert "works only on this computer" in phone.follow("Add a phone").text


def test_a_public_address_is_used_where_one_is_set(make_app, settings):
    phone = Phone(make_app(replace(settings, public_url="https://gin.example")))
    phone.start()
    assert shared(phone, "join") == f"https://gin.example{phone.home}?game={phone.game[-16:]}"


def test_a_watch_link_shows_one_game_and_reveals_nothing_else(phone, other_phone):
    other_game = phone.start("Cy", "Dee").game["uid"]
    phone.start()
    phone.play(gin(0, 5))
    watch = urlsplit(shared(phone, "watch")).path
    page = other_phone.open(watch)
    assert "Ann 30 needs 70" in page.text
    assert phone.home.split("/")[2] not in page.html
    assert [*page.root.all("a"), *page.root.all("form")] == []
    assert other_phone.client.get_cookie("scorekeeper_group") is None
    assert other_phone.open(f"{watch.rpartition('/')[0]}/{other_game}").status == 404


def test_a_replaced_link_and_its_watch_links_stop_at_once(phone, other_phone):
    other_phone.open(phone.start().url)
    printout = other_phone.client.get(f"{phone.home}print/games").location
    assert other_phone.client.get(printout).status_code == 200
    watch = urlsplit(shared(phone, "watch")).path
    phone.follow("Replace the link")
    phone.press("Replace the link")
    assert other_phone.send(change(round=gin(0, 5))).status_code == 404
    old = [watch, f"{watch}/poll", f"{other_phone.game}/poll", printout]
    assert {other_phone.client.get(path).status_code for path in old} == {404}
    assert phone.open("/").game["players"] == ["Ann", "Bob"]


def test_pages_keep_their_address_from_other_sites_and_search_engines(phone):
    headers = phone.client.get(phone.start().url).headers
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["X-Robots-Tag"].startswith("noindex")
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_static_files_are_cached_for_good_only_under_their_own_hash(phone):
    script = phone.start().root.one("script", type="module").attrs["src"]
    assert "immutable" in phone.client.get(script).headers["Cache-Control"]
    assert phone.client.get("/static/old/play/screen.js").headers["Cache-Control"] == "no-store"
    assert phone.client.get("/static/old/../app.py").status_code == 404


def test_a_page_drawn_for_one_phone_carries_the_other_phones_own_token(phone, other_phone):
    phone.start()
    theirs = other_phone.open(phone.game)
    assert theirs.value("csrf_token") != phone.page.value("csrf_token")
    assert theirs.value("key") != phone.page.value("key")
    assert other_phone.play(gin(0, 5)).totals == phone.open(phone.game).totals == [30, 0]
