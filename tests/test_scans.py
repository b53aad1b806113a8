import io

import pypdfium2
import pytest
from pdfs import RIGHT, heading, pdf, text
from PIL import Image
from reportlab.lib.utils import ImageReader

import gistree

pytestmark = pytest.mark.slow

FERRY = "The ferry leaves the north pier at dawn and\nreturns with the mail before the tide turns."
PILOTS = "Pilots board each tanker outside the reef and\nsteer it through the channel to its berth."
CRANES = "Two cranes unload the grain into barges that\ncarry it up the river to the flour mills."


def scan(*parts):
    """The upper part of a page, at 150 dpi."""
    return pypdfium2.PdfDocument(pdf(parts))[0].render(scale=150 / 72, crop=(0, 590, 0, 0)).to_pil()


def saved(picture, kind, **options):
    stream = io.BytesIO()
    picture.save(stream, kind, **options)
    return stream.getvalue()


def sentences(documents):
    return sorted(gistree.summarize(documents, ratio=1).sentences, key=lambda each: each.start)


def flat(*paragraphs):
    return [paragraph.replace("\n", " ") for paragraph in paragraphs]


def test_a_scanned_page_among_others_is_read_in_column_order_and_cited(folder):
    picture = scan(heading("Cargo", 60, size=18), text(CRANES, 100, RIGHT), text(PILOTS, 100))
    page = [lambda canvas: canvas.drawImage(ImageReader(picture), 0, 400, 612, 202)]
    folder({"a.pdf": pdf([text(FERRY, 200)], page)})
    documents = gistree.read("a.pdf")
    typed, *scanned = sentences(documents)
    assert [each.text for each in (typed, *scanned)] == flat(FERRY, PILOTS, CRANES)
    assert (typed.page, typed.confidence) == (1, None)
    assert all((each.page, each.section) == (2, "Cargo") and 0.9 < each.confidence <= 1 for each in scanned)
    assert [notice.code for notice in documents.notices] == ["recognized-text"]


@pytest.mark.parametrize("degrees", [2, 90, 180])
def test_a_photograph_may_be_askew_or_turned(folder, degrees):
    folder({"a.jpg": saved(scan(text(FERRY, 100)).rotate(degrees, expand=True, fillcolor="white"), "JPEG")})
    assert [each.text for each in sentences(gistree.read("a.jpg"))] == flat(FERRY)


def test_each_frame_of_a_tiff_file_is_a_page(folder):
    first, second = (scan(text(words, 100)).convert("L") for words in (FERRY, PILOTS))
    folder({"scans/a.tif": saved(first, "TIFF", save_all=True, append_images=[second])})
    found = sentences(gistree.read("scans/*.tif"))
    assert [(each.page, each.text) for each in found] == list(enumerate(flat(FERRY, PILOTS), 1))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(Image.new("L", (300, 60), 255), "PNG"), "no text was found"),
        (saved(Image.new("1", (10_000, 9_000)), "PNG"), "over the limit of 80 megapixels"),
        (saved(Image.effect_noise((200, 200), 50), "PNG")[:5000], "damaged"),
        (b"Rain fell.", "not a PNG, JPEG or TIFF"),
    ],
    ids=["blank", "huge", "cut", "text"],
)
def test_an_unreadable_picture_says_why(folder, data, cause):
    folder({"a.png": data})
    with pytest.raises(gistree.InputError, match=cause):
        gistree.read("a.png")
