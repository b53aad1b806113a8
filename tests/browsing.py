"""A real Chromium, for the explorer's tests."""

import shutil

import pytest
from click.testing import CliRunner

from gistree.cli import gistree

MARKUP = "<script>document.title='run'</script><img src=x onerror=alert(1)> </script><!--<script>"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    assert path, "these tests need Debian's chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails if a script fails, opens a dialog or breaks the page's policy."""
    contexts, faults = [], []

    def open_page(address, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def output_of(*arguments):
    done = CliRunner().invoke(gistree, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def sentences(page):
    return page.locator(".outline .words").all_text_contents()


def numbered(page):
    return list(zip(page.locator(".number").all_text_contents(), sentences(page), strict=True))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def copied(page):
    page.context.grant_permissions(["clipboard-read"])
    page.get_by_role("button", name="Copy as Markdown").click()
    return page.evaluate("navigator.clipboard.readText()")


def assert_no_markup_came_alive(page):
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert page.title().endswith("gistree")
