"""A player of the pocket edition."""

from playwright.sync_api import expect

from scorekeeper.files.game_file import write_game_file
from tests.support.player import Player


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
        return started.value.path().read_bytes()

    def open_copy(self, file):
        """`file` is bytes, or records. Returns what the page then says."""
        data = file if isinstance(file, bytes) else "".join(write_game_file(file)).encode()
        upload = {"name": "games.json", "mimeType": "application/json", "buffer": data}
        expect(self.go_to("more").page.locator(".more-page")).to_be_visible()
        self.page.get_by_label("Open a copy").set_input_files(upload)
        expect(self.page.locator(".copy-page .wide")).to_be_visible()
        return self.page.locator(".page").inner_text()

    def sees_games(self, *rows):
        """Each as its names, totals and remarks are read out."""
        expect(self.go_to("games").page.locator(".game-row")).to_have_text(list(rows))
