"""A player in WebKit or Firefox, who finds each control by its accessible name."""

import re

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

_SELECTORS = {
    "button": "button, summary, [role=button], input[type=submit]",
    "link": "a[href]",
    "field": "input, select, textarea",
}
_VISIBLE_ELEMENTS = """
    return [...document.querySelectorAll(arguments[0])].filter(
        (element) => element.checkVisibility({ visibilityProperty: true }) && !element.disabled);
"""
_TEXTS = "return [...document.querySelectorAll(arguments[0])].map((element) => element.innerText)"
# Two quick taps on one spot would count once, so the page's clock for events jumps ahead.
_SKIP_A_SECOND = """
    if (!window.skips) {
        window.skips = [];
        const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
        const shifted = (time) => time + 1000 * skips.filter((skip) => skip <= time).length;
        const later = { get() { return shifted(get.call(this)); } };
        Object.defineProperty(Event.prototype, "timeStamp", later);
    }
    skips.push(performance.now());
"""


class SeleniumPlayer:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path):
        self.driver.get(self.origin + path if path.startswith("/") else path)
        return self

    def reload(self):
        """As a person does. Firefox's `driver.refresh()` would bypass a service worker."""
        self.driver.execute_script("window.beforeReload = true; location.reload()")
        self.wait_for(lambda: self.evaluate("!window.beforeReload"), "the page to reload")

    @property
    def home(self):
        return re.search(r"/g/[^/]+/", self.driver.current_url)[0]

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def control(self, name, kind="button"):
        """By its whole name, or by its start if `name` ends in an ellipsis."""

        def find():
            for element in self.driver.execute_script(_VISIBLE_ELEMENTS, _SELECTORS[kind]):
                found = _plain(element.accessible_name)
                if found == name or (name.endswith("…") and found.startswith(name[:-1])):
                    return element
            return None

        return self.wait_for(find, f"the {kind} {name!r}")

    def tap(self, *names, kind="button"):
        for name in names:
            control = self.control(name, kind)
            self.driver.execute_script(_SKIP_A_SECOND)
            control.click()

    def tap_cards(self, cards):
        """By their text, since asking the driver for 52 accessible names for each is slow."""
        self.wait_for(lambda: self._texts("#deck:not([hidden])"), "the deck")
        for card in cards.split():
            self.driver.find_element(By.XPATH, f"//*[@id='deck']//button[.='{card}']").click()

    def follow(self, name):
        """The play screen asks the server before it leaves, so its links take a moment."""
        before = self.driver.current_url
        self.tap(name, kind="link")
        self.wait_for(lambda: self.driver.current_url != before, f"the page behind {name!r}")

    def fill(self, label, text):
        field = self.control(label, "field")
        field.clear()
        field.send_keys(text)

    def start(self, *names):
        self.open("/new")
        for seat, name in enumerate(names or ("Ann", "Bob"), 1):
            self.fill(f"Player {seat}", name)
        self.tap("Start game")
        self.wait_for(lambda: "/g/" in self.driver.current_url, "the game")
        return self

    def enter(self, went_out, deadwood):
        """A round, as in `enter("Ann knocks with 6", 23)`."""
        self.tap(went_out, *str(deadwood), "Save…")

    def sees(self, text, where="body"):
        def is_shown():
            return any(text in _plain(shown) for shown in self._texts(where))

        self.wait_for(is_shown, f"{text!r} in {where}")

    def sees_totals(self, *totals):
        def shown():
            return [int(total) for total in self._texts("#board strong")]

        self.wait_for(lambda: shown() == list(totals), f"the totals {totals}")

    def sees_all_saved(self):
        self.wait_for(lambda: self._texts("#screen:not([data-unsaved]) #board"), "all to be saved")

    def wait_for(self, condition, description):
        wait = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"Waited for {description}")

    def _texts(self, selector):
        """As the browser lays them out. The two drivers' own `text` differs for a table."""
        return self.driver.execute_script(_TEXTS, selector)


def _plain(text):
    """Without the invisible marks that isolate a right-to-left name, and with single spaces."""
    return " ".join(re.sub("[\u2066-\u2069]", "", text).split())
