"""Every page of both editions in Chromium. A page loads once, and the tests then take turns with it."""

import gzip
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.site.explorer_scripts import CRAMPED, SWEEP, TOGETHER
from tools.site.editions import ROOT

PHONE = {"width": 375, "height": 667}
PAPER = {"width": 673, "height": 1000}  # A4 within print.css's margins
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_context() as context:
        context.add_init_script(path=Path(__file__).with_name("inspect.js"))
        tab = SimpleNamespace(page=context.new_page(), requests=[], errors=[])
        tab.page.on("request", lambda request: tab.requests.append(request.url))
        tab.page.on("pageerror", lambda error: tab.errors.append(str(error)))
        tab.page.on("console", lambda line: line.type == "error" and tab.errors.append(line.text))
        yield tab


@pytest.fixture(scope="module")
def visit(tab, site_url, address):
    """The page on a phone, all unfolded. The editions share their styles, so each takes a theme."""
    tab.requests.clear()
    tab.errors.clear()
    tab.page.set_viewport_size(PHONE)
    theme = "light" if address.startswith("en/") else "dark"
    tab.page.emulate_media(media="screen", color_scheme=theme)
    tab.page.goto(site_url + address)
    assert tab.page.get_attribute("html", "data-theme") == theme
    tab.page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    settle(tab.page)
    return tab


def settle(page):
    page.evaluate("""async () => {
        await document.fonts.ready;
        for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    }""")


def test_no_console_error(visit):
    assert not visit.errors


def test_no_request_to_another_host(visit, site_url):
    assert not [url for url in visit.requests if not url.startswith((site_url, "data:", "blob:"))]


def test_at_most_120_kb_without_pictures_and_fonts(visit, site, site_url):
    paths = {site / urlsplit(url.removeprefix(site_url)).path for url in visit.requests if site_url in url}
    counted = [path for path in paths if path.suffix not in (".png", ".woff2")]
    assert 0 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in counted) <= 120_000


def test_a_phone_does_not_scroll_sideways(visit):
    assert not visit.page.evaluate("inspect.overflowing()")


def test_what_a_phone_cuts_off_says_that_it_scrolls(visit):
    assert not visit.page.evaluate("inspect.clipped(':not([data-scroll].more)')")


def test_chinese_labels_are_chinese(visit, address):
    assert not (address.startswith("zh/") and visit.page.evaluate("inspect.english()"))


def test_a_chapter_has_an_explorer_that_responds_and_fits_a_phone(visit, address):
    explorers, name = visit.page.locator(".mlx").all(), Path(address).stem
    assert explorers or not name[:2].isdigit() or "capstone" in name
    for explorer in explorers:
        assert explorer.locator(".mlx-panel").first.is_visible()
        assert explorer.get_attribute("lang").startswith(address[:2])
        assert explorer.evaluate(CRAMPED) == []
        assert min(explorer.evaluate(SWEEP)) > 1, "A control changes nothing from the start state."
        explorer.locator("input").first.focus()
        assert explorer.evaluate(TOGETHER), "The panels and the controls do not fit on one screen."
    assert not visit.errors


def test_print_clips_nothing(visit):
    visit.page.set_viewport_size(PAPER)
    visit.page.emulate_media(media="print")
    assert not visit.page.evaluate("inspect.clipped()")


def test_axe_finds_nothing_serious(visit):
    """This one alters the page, so it comes last."""
    visit.page.evaluate("inspect.simplify()")
    visit.page.set_viewport_size(PHONE)
    visit.page.emulate_media(media="screen")
    visit.page.add_script_tag(path=AXE)
    settle(visit.page)
    assert not visit.page.evaluate("inspect.accessibility()")
