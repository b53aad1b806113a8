"""The explorer's main paths in Debian's Firefox. Playwright drives only its own build, so Marionette does."""

import shutil

import pytest
from browsing import output_of
from serving import serving
from texts import REPORTS

import gistree

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    from marionette_driver.marionette import Marionette

    path = shutil.which("firefox-esr")
    assert path, "these tests need Debian's firefox-esr"
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    driver = Marionette(bin=path, port=0, headless=True, gecko_log=log)
    try:
        driver.start_session()
        driver.timeout.implicit = 60
        yield driver
    finally:
        driver.cleanup()


def find(firefox, selector):
    """Waits for it."""
    return firefox.find_element("css selector", selector)


def sentences(firefox):
    return [each.text for each in firefox.find_elements("css selector", ".outline .words")]


def test_a_saved_page(firefox, tmp_path):
    output_of("summarize", REPORTS, "--words", 120, "-o", tmp_path / "page.html")
    firefox.navigate((tmp_path / "page.html").as_uri())
    opening = sentences(firefox)
    assert opening == gistree.summarize(gistree.read(REPORTS), words=120).text.split("\n")
    find(firefox, ".sentence").click()
    assert find(firefox, "mark.chosen").text == opening[0]
    find(firefox, ".row .more").click()
    detailed = sentences(firefox)
    assert set(opening) < set(detailed)
    find(firefox, ".concept").click()
    find(firefox, "#next").click()
    assert " of " in find(firefox, "#position").text
    find(firefox, "#copy").click()
    assert find(firefox, "#copy").text != "Could not copy"
    firefox.refresh()
    assert sentences(firefox) == detailed


def test_a_live_page(firefox):
    flood = REPORTS / "2031-03-04-flood.txt"
    with serving("--jobs", 1) as server:
        firefox.navigate(server.url)
        find(firefox, "#controls:enabled #files").send_keys(str(flood))
        assert sentences(firefox) == gistree.summarize(gistree.read(flood)).text.split("\n")
        find(firefox, "#query").send_keys("barrier")
        find(firefox, "button.main").click()
        assert find(firefox, "mark.asked").text == "barrier"
        answer = sentences(firefox)
        firefox.refresh()
        assert sentences(firefox) == answer
