"""Starting a browser: the machine's own if it has one, or else Playwright's."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PHONE = {
    "viewport": {"width": 360, "height": 550},
    "is_mobile": True,
    "has_touch": True,
    # With no region, dates read alike on every machine.
    "locale": "en",
}
_FLAGS = [
    # Not a secure context, like a laptop's address on home Wi-Fi and unlike localhost.
    "--host-resolver-rules=MAP gin.test 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # These save a fifth of the processor's time.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--no-proxy-server",
]


def installed_browser():
    # The headless shell opens a page in half the time, since it has no tabs or toolbars to set up.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=installed_browser(), args=_FLAGS)


if __name__ == "__main__":
    # For scripts/test: succeeds if there is a browser to start.
    with sync_playwright() as playwright:
        sys.exit(not (installed_browser() or Path(playwright.chromium.executable_path).exists()))
