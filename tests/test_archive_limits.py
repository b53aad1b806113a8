"""A small archive that would unpack to far too much is refused, within a cap on memory and time."""

import io
import resource
import struct
import subprocess
import sys
import zipfile

import pytest
from test_saved_files import FILES

MOST_MEMORY, MOST_SECONDS = 1 << 30, 10
# Each sample's part with the text.
PARTS = {
    "superscript-equation.docx": "word/document.xml",
    "slides.pptx": "ppt/slides/slide1.xml",
    "reviews.xlsx": "xl/worksheets/sheet1.xml",
    "report.odt": "content.xml",
    "../libreoffice.ods": "content.xml",
    "book.epub": "META-INF/container.xml",
}


def swollen(name, megabytes):
    """With that many megabytes of spaces after the part, which is the last in the archive."""
    packed = io.BytesIO()
    with zipfile.ZipFile(FILES / name) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for part in sorted(old.namelist(), key=lambda part: part == PARTS[name]):
            new.writestr(part, old.read(part) + b" " * (megabytes * 10**6 if part == PARTS[name] else 0))
    return packed.getvalue()


def with_false_size(data):
    """The last entry of the archive's directory claims a size of 1,000 bytes."""
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", 1000) + data[at + 4 :]


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


@pytest.mark.slow
@pytest.mark.parametrize("name", PARTS)
def test_an_archive_that_swells_is_refused_whatever_size_it_claims(tmp_path, name):
    honest = swollen(name, 120)
    for data, cause in (honest, "--max-size"), (with_false_size(honest), "damaged"):
        path = tmp_path / (FILES / name).name
        path.write_bytes(data)
        command = [sys.executable, "-m", "gistree", "text", path]
        done = subprocess.run(command, preexec_fn=capped, capture_output=True, text=True)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert cause in done.stderr
