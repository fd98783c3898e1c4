"""A player of the pocket edition."""

import datetime
import json

from playwright.sync_api import expect

from scorekeeper.cli.sheet_output import sheet_json
from scorekeeper.files.game_file import write_game_file
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from tests.support.player import Player

DAY = datetime.date(2026, 3, 14)


def sheets_in(file):
    records = read_file(file, Options()).records
    return sorted((r.id, str(r.date), r.note, json.dumps(sheet_json(r))) for r in records)


class PocketPlayer(Player):
    def go_to(self, fragment):
        self.page.evaluate("(fragment) => (location.hash = fragment)", fragment)
        return self

    def reopen(self):
        """As from the home screen."""
        self.page.close()
        self.open_tab()
        return self.open(self.origin)

    def save_copy(self):
        with self.go_to("more").page.expect_download() as started:
            self.click("Save a copy")
        self.page.get_by_role("button", name="Yes", exact=True).click()
        return started.value.path().read_bytes()

    def open_copy(self, file):
        """Takes whatever the preview lists, and returns what that said."""
        said = self.preview_copy(file)
        if "Take these changes" in said:
            self.take_copy()
        return said

    def take_copy(self):
        # A tap here and one on the next page's button in the same place would be a double tap.
        self.page.get_by_role("button", name="Take these changes").press("Enter")
        self.sees("The copy is taken in.")

    def preview_copy(self, file):
        """`file` is bytes, or records. Returns what the page then says."""
        data = file if isinstance(file, bytes) else "".join(write_game_file(file)).encode()
        upload = {"name": "games.json", "mimeType": "application/json", "buffer": data}
        expect(self.go_to("more").page.locator(".more-page")).to_be_visible()
        self.page.locator(".page").get_by_label("Open a copy").set_input_files(upload)
        expect(self.page.locator(".copy-page .wide").first).to_be_visible()
        return self.page.locator(".page").inner_text()

    def sees_games(self, *rows):
        """Each as its names, totals and remarks are read out."""
        expect(self.go_to("games").page.locator(".game-row")).to_have_text(list(rows))
