"""The explorer's main paths in Debian's Firefox.

Playwright drives only its own build of Firefox, so these tests speak WebDriver BiDi to it themselves.
"""

import json
import os
import shutil
import subprocess

import pytest
from browsing import output_of
from serving import serving
from texts import REPORTS
from websockets.sync.client import connect

import gistree

pytestmark = pytest.mark.slow

WAIT_FOR = """async (selector) => {
  while (!document.querySelector(selector)) await new Promise((done) => setTimeout(done, 50));
  document.querySelector(selector).scrollIntoView({ block: "center" });
  return document.querySelector(selector);
}"""
TEXTS = (
    "(selector) => JSON.stringify([...document.querySelectorAll(selector)].map((each) => each.textContent))"
)


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv(timeout=120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def _call(self, function, selector):
        return self._send(
            "script.callFunction",
            functionDeclaration=function,
            arguments=[{"type": "string", "value": selector}],
            target={"context": self._context},
            awaitPromise=True,
        )["result"]

    def _element(self, selector):
        return {"sharedId": self._call(WAIT_FOR, selector)["sharedId"]}

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def texts(self, selector):
        """Of all that match, once there is one."""
        self._element(selector)
        return json.loads(self._call(TEXTS, selector)["value"])

    def click(self, selector):
        origin = {"type": "element", "element": self._element(selector)}
        presses = ({"type": step, "button": 0} for step in ("pointerDown", "pointerUp"))
        self._perform("pointer", {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses)

    def type(self, text):
        self._perform("key", *({"type": step, "value": key} for key in text for step in ("keyDown", "keyUp")))

    def choose(self, selector, path):
        self._send(
            "input.setFiles", context=self._context, element=self._element(selector), files=[str(path)]
        )


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    path = shutil.which("firefox-esr")
    assert path, "these tests need Debian's firefox-esr"
    profile = tmp_path_factory.mktemp("firefox")
    command = [path, "--headless", "--remote-debugging-port=0", "--profile", profile]
    # Firefox then makes no connections of its own, such as for updates.
    offline = os.environ | {"HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=offline) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None, open_timeout=60, ping_interval=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def test_a_saved_page(tab, tmp_path):
    output_of("summarize", REPORTS, "--words", 120, "-o", tmp_path / "page.html")
    tab.open((tmp_path / "page.html").as_uri())
    opening = tab.texts(".words")
    assert opening == gistree.summarize(gistree.read(REPORTS), words=120).text.split("\n")
    tab.click(".sentence")
    assert tab.texts("mark.chosen")[0].split() == opening[0].split()
    tab.click(".row .more")
    detailed = tab.texts(".words")
    assert set(opening) < set(detailed)
    tab.type("c n")
    assert " of " in tab.texts("#position")[0]
    tab.click("#copy")
    assert tab.texts("#copy") == ["Copied"]
    tab.open((tmp_path / "page.html").as_uri())
    assert tab.texts(".words") == detailed


def test_a_live_page(tab):
    flood = REPORTS / "2031-03-04-flood.txt"
    with serving("--jobs", 1) as server:
        tab.open(server.url)
        tab.choose("#controls:enabled #files", flood)
        assert tab.texts(".words") == gistree.summarize(gistree.read(flood)).text.split("\n")
        tab.click("#query")
        tab.type("barrier")
        tab.click("button.main")
        assert set(tab.texts("mark.asked")) == {"barrier"}
        answer = tab.texts(".words")
        tab.open(server.url)
        assert tab.texts(".words") == answer
