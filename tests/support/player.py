"""A player with a real browser, who finds each control by its accessible name."""

import io
import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.codec.game_json import read_record
from scorekeeper.files.game_file import write_game_file
from scorekeeper.gin.ways import VARIANTS
from scorekeeper.wording.rule_choices import WAY_CHOICES
from tests.support.phone import START_APART, Phone
from tests.support.remote import RemoteApp
from tests.support.servers import wait_until

# Two quick taps on one spot would count once. So the page's clock for clicks jumps a second ahead
# before each one that a player has announced, and the test need not wait. A click that a test
# has given a time of its own keeps that.
_UNHURRIED = """{
  window.announcedTaps = 0;
  let skipped = 0;
  addEventListener("click", (click) => {
    if (announcedTaps > 0) [announcedTaps, skipped] = [announcedTaps - 1, skipped + 1000];
    if (Object.hasOwn(click, "timeStamp")) return;
    Object.defineProperty(click, "timeStamp", { value: click.timeStamp + skipped });
  }, true);
}"""
_LOCAL_TIME = "new Date().toLocaleString('sv').replace(' ', 'T')"
_BOX_IF_READY = """(control, isTapped) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  if (!width || control.disabled || control.ariaDisabled === "true") return null;
  if (isTapped) announcedTaps += 1;
  return { x, y, width, height };
}"""


class Player:
    def __init__(self, context, origin):
        self.context, self.origin = context, origin
        self.taps = 0
        context.add_init_script(_UNHURRIED)
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()

    def open(self, path):
        self.page.goto(self.origin + path if path.startswith("/") else path)
        return self

    @property
    def home(self):
        return re.search(r"/g/[^/]+/", self.page.url)[0]

    @property
    def game(self):
        """The address of the game that is open, as the list links to it."""
        uid = re.search("[0-9a-f]{16}", self.page.url.rpartition(self.home)[2])[0]
        return f"{self.home}games/{uid}"

    def control(self, name, role="button"):
        """By its whole name, or by its start if `name` ends in an ellipsis."""
        pattern = f"^{re.escape(name[:-1])}" if name.endswith("…") else f"^{re.escape(name)}$"
        return self.page.get_by_role(role, name=re.compile(pattern.replace("/", r"\/")))

    def spot(self, name, role="button", is_tapped=False):
        """The middle of a control, which must be in reach of a thumb without scrolling."""
        control = self.control(name, role)
        box = wait_until(lambda: control.evaluate(_BOX_IF_READY, is_tapped), 15)
        screen = self.page.viewport_size
        assert box["y"] >= 0 and box["y"] + box["height"] <= screen["height"] + 0.5, name
        assert box["x"] >= 0 and box["x"] + box["width"] <= screen["width"] + 0.5, name
        assert min(box["width"], box["height"]) >= 43.5, (name, box)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *names):
        for name in names:
            self.page.touchscreen.tap(*self.spot(name, is_tapped=True))
            self.taps += 1

    def click(self, name, role="button"):
        """For plain pages, which may scroll."""
        control = self.control(name, role).first
        control.wait_for()
        if self.page.locator("#screen .frame").count():
            control.evaluate("() => window.announcedTaps++")
        control.click()
        self.page.wait_for_load_state()

    def follow(self, name):
        """The play screen asks the server before it leaves, so its links take a moment."""
        before = self.page.url
        self.click(name, "link")
        if "/play#" in before:
            stays = self.page.get_by_text("That needs a connection")
            wait_until(lambda: stays.count() or self.page.url != before)
            self.page.wait_for_load_state()

    def from_menu(self, name, role="link"):
        self.control("Menu").click()
        self.follow(name) if role == "link" else self.click(name, role)

    def unfold(self, *summaries):
        """Opens each fold whose summary has these words, unless it is open."""
        for words in summaries:
            summary = self.page.locator("summary", has_text=re.compile(words)).first
            if not summary.evaluate("summary => summary.parentNode.open"):
                summary.click()
        return self

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name='{name}']:visible").fill(str(value))

    def start(self, *names, way="classic", **house_rules):
        """A new group's game is set up over HTTP, and a further one on the New game page."""
        if "/g/" in self.page.url:
            return self.start_by_form(*names, way=way, **house_rules)
        phone = self._phone()
        phone.start(*names, way=way, now=self.page.evaluate(_LOCAL_TIME), **house_rules)
        expect(self.open(phone.game).page.locator("#screen #board")).to_be_visible()
        return self

    def start_by_form(self, *names, way="classic", **house_rules):
        self.open(f"{self.home}new" if "/g/" in self.page.url else "/new")
        if way != "classic" or house_rules:
            self.page.get_by_text("Change the way of play").click()
            self.choose_way(way)
            self.fill_rules(**house_rules)
        self.name_players(*names or ("Ann", "Bob"))
        self.page.wait_for_load_state()
        return self

    def choose_way(self, name):
        choice = WAY_CHOICES[name]
        if name in VARIANTS:
            return self.click(f"{choice.title} …", "switch")
        if choice.short:
            return self.click(str(choice.short))
        self.click("Other…")
        return self.click(f"{choice.title} …")

    def fill_rules(self, **settings):
        expect(self.page.get_by_role("switch").first).to_be_visible()
        if {"target", "round_limit"} & settings.keys():
            self.click("Another target…")
        self.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        self.fill(**settings)

    def delete_game(self, address):
        self.open(address).from_menu("Game details")
        with self.page.expect_response("**/bin"):
            self.click("Delete game")
        wait_until(lambda: "bin:" not in self.page.evaluate("Object.keys(localStorage).join()"))

    def choose_keys(self, name):
        self.from_menu("Settings")
        self.click(f"{name} …")
        self.follow("Game")

    def import_games(self, records):
        """Into a new group. Opens Games, and returns the games' addresses in its order."""
        phone, addresses = self._imported(records)
        self.open(f"{phone.home}games")
        return addresses

    def open_game(self, data):
        """One that is given as a game file gives it, in a new group."""
        _phone, (address,) = self._imported([read_record(json.loads(json.dumps(data)))])
        expect(self.open(address).page.locator("#screen #board")).to_be_visible()
        return self

    def name_players(self, *names):
        """On a New game page, the server's or the screen's own."""
        expect(self.control("Start game")).to_be_visible()
        if names and not self.page.get_by_label("Player 1", exact=True).count():
            self.follow("New game")
        for seat, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {seat}", exact=True).first.fill(name)
        self.start_game()
        self.sees("Round 1")

    def start_game(self, button="Start game"):
        """Tests share a server, on which other groups have the same names."""
        self.click(button)
        apart = self.page.get_by_role("button", name=START_APART)
        expect(apart.or_(self.page.get_by_text("Round 1")).first).to_be_visible()
        if apart.count():
            self.click(START_APART)

    def change_house_rules(self, **settings):
        self.from_menu("Rules")
        self.fill_rules(**settings)
        self.click("Save and rescore")

    def waits_for_offline_copy(self):
        expect(self.page.locator("#screen[data-kept]")).to_have_count(1)

    def enter(self, went_out, *counts):
        """A round, as in `enter("Ann knocks with 6", 23)`."""
        self.tap(went_out)
        for count in counts[:-1]:
            self.tap(*str(count), "Next")
        self.tap(*str(counts[-1]), "Save…")

    def play(self, went_out, *counts):
        self.enter(went_out, *counts)
        self.sees_all_saved()

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def sees_totals(self, *totals):
        shown = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator("#board strong")).to_have_text(shown)

    def sees_rounds(self, count, saved=True):
        expect(self.control("Edit round …")).to_have_count(count)
        expect(self.page.locator("#screen[data-unsaved]")).to_have_count(0 if saved else 1)

    def sees_all_saved(self):
        expect(self.page.locator("#screen[data-unsaved]")).to_have_count(0)

    def scrolls_sideways(self):
        return (
            self.page.evaluate("document.documentElement.scrollWidth")
            > (self.page.viewport_size["width"])
        )

    def printout(self, paper="A4"):
        """With the browser's own header and footer, as people print."""
        pdf = self.page.pdf(format=paper, display_header_footer=True, prefer_css_page_size=False)
        return PdfReader(io.BytesIO(pdf))

    def waits_for_polls(self, count=2):
        """By the second poll, the screen has acted on all that it heard before the first."""
        for _ in range(count):
            with self.page.expect_request_finished(lambda request: request.url.endswith("/poll")):
                pass

    def by_http(self):
        """Another phone on this player's game, with no browser."""
        phone = self._phone()
        phone.open(self.game)
        return phone

    def _phone(self):
        return Phone(RemoteApp(urlsplit(self.origin).port))

    def _imported(self, records):
        phone = self._phone()
        phone.upload("".join(write_game_file(records)).encode(), "games.json")
        self.last_import = urlsplit(phone.confirm_import().url).path
        links = phone.open(f"{phone.home}games").root.all("a")
        return phone, [link.attrs["href"] for link in links if "data-uid" in link.attrs]
