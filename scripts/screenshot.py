"""Remake docs/explorer.png from examples/buses.md. It needs Debian's chromium."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
PICTURE = ROOT / "docs/explorer.png"

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    html = Path(folder, "buses.html")
    arguments = ["summarize", "examples/buses.md", "--words", "160", "--embed-sources", "-o", html]
    subprocess.run([sys.executable, "-m", "gistree", *arguments], cwd=ROOT, check=True)
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
    )
    page = browser.new_page(viewport={"width": 1360, "height": 1000})
    page.goto(html.as_uri())
    page.locator(".concept", has_text="routes").first.click()
    page.locator(".sentence", has_text="Yearly journeys").click()
    page.screenshot(path=PICTURE)

# A palette keeps the file small.
Image.open(PICTURE).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(PICTURE, optimize=True)
