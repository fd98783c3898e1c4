"""Filling and reading a group's list of games, through a `Phone`."""


def won(date, winner="Ann", loser="Bob", **more):
    rounds = [{"outcome": "gin", "by": winner, "deadwood": {loser: 80}}]
    return {"players": [winner, loser], "date": date, "rounds": rounds, **more}


def listed(phone, query=""):
    page = phone.open(f"{phone.home}games?{query}")
    return [link.text for link in page.root.all("a") if "data-uid" in link.attrs]


def open_listed(phone, number=0):
    page = phone.open(f"{phone.home}games")
    links = [link.attrs["href"] for link in page.root.all("a") if "data-uid" in link.attrs]
    return phone.open(links[number])


def dates(phone, query=""):
    """The day of the month under which each game is listed."""
    evenings = phone.open(f"{phone.home}games?{query}").root.all("section")
    return [int(one.one("h2").text.split()[1]) for one in evenings for _game in one.all("li")]


def player_page(phone, name):
    phone.open(f"{phone.home}players")
    return phone.follow(name)


def player_id(phone, name):
    return player_page(phone, name).url.rpartition("/")[2]


def import_four_games(phone):
    phone.import_games(
        won("2026-03-01", note="At the LAKE, 100% rain"),
        won("2026-03-02", "Cy", "Bob", rounds=[]),
        won("2026-03-03", "Dee", "Ann", rules={"preset": "penalty", "target": 20}),
        won("2026-03-04", "Bobby", "Ann", note="Élan"),
    )
