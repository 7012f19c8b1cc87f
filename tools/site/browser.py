"""The Chromium that tests and screenshots use."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

NO_BROWSER = "No Chromium found. Install it, or set CHROMIUM to the path of Chromium or Chrome."


def find_chromium() -> str | None:
    """The headless shell comes first: it has no window to set up, so a new tab costs a third as much."""
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = [first, "chromium", "google-chrome", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (path := find_chromium()):
        raise FileNotFoundError(NO_BROWSER)
    flags = ["--font-render-hinting=none"]  # letters spaced as on a reader's screen
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=flags) as browser,
    ):
        yield browser
