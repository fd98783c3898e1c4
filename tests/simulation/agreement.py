"""Every page, printout and export gives the same games, points and money for each evening."""

import re
from collections import Counter, defaultdict
from decimal import Decimal

from tests.support.phone import Phone


def number(text):
    return Decimal(text.split()[0].replace("−", "-").replace(",", "") if text else 0)


class Figures(defaultdict):
    """By player's name: games won and lost, points, and money."""

    def __init__(self):
        super().__init__(Counter)

    def only(self, *names):
        kept = {name: {n: own[n] for n in names if own[n]} for name, own in self.items()}
        return {name: own for name, own in kept.items() if own}


def evenings_on_screens(sheets):
    """From the play screen's own scoring of each game, as `sheetOf` in tab.js gives it."""
    evenings = defaultdict(Figures)
    for sheet in sheets:
        for evening, gains, money in sheet["parts"]:
            for seat, name in enumerate(sheet["players"]):
                own = evenings[evening][name]
                own.update(points=gains[seat], money=round(Decimal(money[seat]), 3))
                if sheet["winner"] is not None:
                    own["won" if sheet["winner"] == seat else "lost"] += 1
    return evenings


def _rows(table):
    for row in table.all("tr"):
        if names := [name.text for name in row.all("bdi")]:
            yield names[0], [cell.text for cell in row.all("td")]


def on_games(phone, query):
    figures = Figures()
    links = phone.open(f"{phone.home}games{query}").root.all("a")
    for card in (link for link in links if "data-uid" in link.attrs):
        sides = [span for span in card.all("span") if span.attrs.get("class", "")[:5] == "score"]
        for side in sides:
            own = figures[side.one("bdi").text]
            own["points"] += number(side.text.split()[-1])
            if "winner" in card.text:
                own["won" if "winner" in side.text else "lost"] += 1
    return figures


def _games_won(head, page):
    wins = [int(n) for strong in head.all("strong") for n in re.findall(r"\d+", strong.text)]
    if "Final tallies" not in page.text:
        return {}  # No game has ended, so the figures are points.
    names = [*head.all("bdi")] or head.all("span", translate="no")
    return {name.text: Counter(won=wins[n], lost=wins[1 - n]) for n, name in enumerate(names)}


def on_stats(page):
    figures = Figures()
    # Two players have no ranking, only their games won.
    if not list(page.root.all("table", **{"class": "figures ranking"})):
        for head in page.root.all("p"):
            if head.attrs.get("class", "").startswith(("standing", "facing")):
                figures |= _games_won(head, page)
    for table in page.root.all("table", **{"class": "figures ranking"}):
        for name, cells in _rows(table):
            if len(cells) > 1:
                figures[name].update(won=number(cells[0]), lost=number(cells[1]))
    for table in page.root.all("table", **{"class": "figures"}):
        for name, (money,) in _rows(table):
            figures[name]["money"] = number(money)
    return figures


def on_settle_up(phone, query):
    """The first table has what was won on the days asked for."""
    figures = Figures()
    for table in list(phone.open(f"{phone.home}settle-up{query}").root.all("table"))[:1]:
        is_of_more_days = "covered these days together" in phone.page.text
        if not (is_of_more_days and "ledger" in table.attrs["class"]):
            for name, cells in _rows(table):
                figures[name]["money"] = number(cells[0])
    return figures


def on_evenings_sheets(phone, query):
    figures = Figures()
    phone.open(f"{phone.home}print/games{query}")
    table = next(phone.follow("This evening's sheets").root.all("table"))
    for name, cells in _rows(table):
        figures[name].update(
            dict(zip(("won", "lost", "points", "money"), map(number, cells), strict=False))
        )
    return figures


def check_evening(phone, evening, expected):
    query = f"?from={evening}&to={evening}"
    games, money = ("won", "lost"), ("money",)
    pages = {
        "Games": (on_games(phone, query), (*games, "points")),
        "Stats": (on_stats(phone.open(f"{phone.home}stats{query}")), games + money),
        "Settle up": (on_settle_up(phone, query), money),
        "printed Stats": (on_stats(phone.open(f"{phone.home}print/stats{query}")), games + money),
        "printed Games": (on_stats(phone.open(f"{phone.home}print/games{query}")), games + money),
        "the evening's sheets": (on_evenings_sheets(phone, query), (*games, "points", *money)),
    }
    for page, (shown, names) in pages.items():
        assert shown.only(*names) == expected.only(*names), f"{page} disagrees on {evening}"


def check_ledger(phone, evenings, payments):
    """For all time, what is left is what was won, less what was received."""
    left = Counter()
    for figures in evenings.values():
        left.update({name: own["money"] for name, own in figures.items()})
    for payment in payments:
        amount = Decimal(payment["amount"])
        left.update({payment["payer"]: amount, payment["payee"]: -amount})
    tables = phone.open(f"{phone.home}settle-up").root.all("table", **{"class": "figures ledger"})
    shown = {name: number(cells[2]) for table in tables for name, cells in _rows(table)}
    assert all(shown.get(name, 0) == left[name] for name in {*shown, *left}), "the ledger is wrong"


def check_agreement(app, laptop, sheets, random, export):
    """`export` is the kind of file that is imported into a new group, and checked there."""
    evenings = evenings_on_screens(sheets)
    check_ledger(
        laptop, evenings, laptop.client.get(f"{laptop.home}export.json").json.get("payments", [])
    )
    copy = Phone(app)
    copy.upload(laptop.client.get(f"{laptop.home}export.{export}").data, f"games.{export}")
    copy.confirm_import()
    for evening in random.sample(sorted(evenings), min(2, len(evenings))):
        for phone in (laptop, copy):
            check_evening(phone, evening, evenings[evening])
