"""The way back from the start page, and two phones that start the same game."""

NAMES = {"player_0": "Ann", "player_1": "Bob"}


def test_played_here_before_is_offered_and_names_nobody(phone, other_phone):
    assert "Played here before?" not in other_phone.open("/").text
    phone.start("Margaret", "Jonathan")
    page = other_phone.open("/")
    assert "Played here before? Get back to your games" in page.text
    assert "Margaret" not in page.html and phone.home not in page.html
    assert page.value("player_0") == ""


def test_a_browser_that_has_a_group_is_led_back_to_it(phone):
    phone.start()
    assert "Played here before?" not in phone.open("/new").text
    assert phone.follow("Back to your games").url.startswith(phone.home)


def test_two_phones_that_start_the_same_game_share_it(phone, other_phone):
    phone.start()
    other_phone.open(f"{phone.home}new")
    other_phone.press("Start game", {"player_0": "bob", "player_1": "Ann"})
    assert other_phone.game == phone.game


def test_a_phone_that_has_seen_the_game_in_play_starts_another(phone):
    first = phone.start().url
    phone.open(f"{phone.home}new")
    assert phone.press("Start game", NAMES).url != first


def test_the_start_page_and_the_screen_behind_it_make_no_group(phone):
    phone.open("/")
    assert "This needs JavaScript." in phone.follow("Gin, to 100").text
    assert "Played here before?" not in phone.open("/").text


def test_a_request_for_a_group_that_is_sent_twice_makes_one(phone):
    homes = {phone.post("/new/group", key="k" * 24).json["home"] for _ in range(2)}
    assert len(homes) == 1


def test_a_browser_that_runs_the_screen_starts_its_games_there(phone):
    phone.start()
    phone.client.set_cookie("scorekeeper_screen", "1")
    assert phone.client.get(f"{phone.home}new").location == f"{phone.home}play#new"
    phone.open(f"{phone.home}play")
    assert phone.follow("New game").value("player_0") == "Ann"
