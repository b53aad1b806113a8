"""Small PDFs, drawn a line at a time."""

import io

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 612, 792
LEFT, RIGHT = 72, 320
BOLD, CHINESE = "Helvetica-Bold", "STSong-Light"

pdfmetrics.registerFont(UnicodeCIDFont(CHINESE))


def text(lines, top, left=LEFT, *, size=10, font="Helvetica", leading=1.2):
    """Lines parted by newlines. What stands between two carets is raised, as a note mark is."""

    def draw(canvas):
        for number, line in enumerate(lines.split("\n")):
            pen = canvas.beginText(left, HEIGHT - top - number * leading * size)
            for index, part in enumerate(line.split("^")):
                pen.setFont(font, size * (0.7 if index % 2 else 1))
                pen.setRise(size * 0.4 * (index % 2))
                pen.textOut(part)
            canvas.drawText(pen)

    return draw


def heading(words, top, left=LEFT, size=13):
    return text(words, top, left, size=size, font=BOLD)


def row(cells, top):
    return together(*(text(cell, top, LEFT + 130 * number) for number, cell in enumerate(cells)))


def picture(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, WIDTH, HEIGHT)


def turned(degrees, x, y, *parts):
    def draw(canvas):
        canvas.saveState()
        canvas.translate(x, y)
        canvas.rotate(degrees)
        together(*parts)(canvas)
        canvas.restoreState()

    return draw


def together(*parts):
    def draw(canvas):
        for part in parts:
            part(canvas)

    return draw


def pdf(*pages, title=None, **options):
    """Each page is a list of things to draw, in the order of the content stream."""
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(WIDTH, HEIGHT), invariant=True, **options)
    if title:
        canvas.setTitle(title)
    for page in pages:
        together(*page)(canvas)
        canvas.showPage()
    canvas.save()
    return output.getvalue()
