"""Small files as people save them, in `data/reading`, each with all the sentences that it must give."""

from datetime import date
from pathlib import Path

import pytest
from texts import codes, concepts

from gistree import read, summarize

FILES = Path(__file__).parent / "data/reading"


def unit(text, speaker=None, time=None, **other_fields):
    return {"text": text, "speaker": speaker, "time": time, **other_fields}


def under(section, *units):
    return [as_unit(each) | {"section": section} for each in units]


def by(speaker, *texts):
    return [unit(text, speaker) for text in texts]


def as_unit(given):
    return unit(given) if isinstance(given, str) else given


CHATS = {
    "whatsapp-android.txt": [
        *by("Mara", "the water is off until Friday", "bring your own cans"),
        *by("Tom", "I can lend two barrels.", "They are behind my shed."),
        *by("Mara", "we will fill them tonight"),
    ],
    "whatsapp-ios.txt": [
        *by("Ines", "rehearsal moves to the school hall", "we start at seven"),
        *by("Paul", "I have the key to the side door"),
        *by("Ines", "please bring the blue folders"),
    ],
    "zoom-chat.txt": [
        *by("Priya", "the budget sheet is in the team folder", "we need your figures by Monday"),
        *by("Owen", "I can send mine tomorrow"),
    ],
    "slack-paste.txt": [
        *by("Nadia", "the nightly build failed on the upload step", "I am rolling back the storage change"),
        *by("Ben", "the rollback worked and uploads pass again"),
        *by("Nadia", "we retry the change on Thursday"),
    ],
    "discord-paste.txt": [
        *by("mossy_owl", "the server restarts at midnight", "save your maps before then"),
        *by("Kit", "will the old world be kept?"),
        *by("mossy_owl", "yes, we keep a copy for a month"),
    ],
}
TRANSCRIPTS = {
    "youtube-paste.txt": [
        *under(
            "Chapter 1: Draining",
            unit("Today we replace the seal on a garden pump.", time=0),
            unit("First unplug it and drain the housing.", time=4),
        ),
        *under(
            "Chapter 2: Fitting the seal",
            unit("The new seal goes in with the spring facing the motor.", time=62),
        ),
    ],
    "zoom-captions.txt": [
        unit("We have two bids for the roof.", "Chair"),
        unit("I think the lower bid leaves out the gutters.", "Treasurer"),
        unit("Then we ask both firms to quote again.", "Chair"),
    ],
    "meet-interruption.txt": [
        unit("Can we lift the beams on Monday?", "Planner"),
        unit("I checked this morning and the crane is not safe to use in this wind.", "Foreman", line=6),
        *by("Planner", "Mhm.", "Then we move the lift to Thursday."),
    ],
    "captions.sbv": [
        unit("The ferry leaves the north pier at seven each morning.", time=1),
        unit("Bicycles travel free.", time=70),
    ],
    "captions.ass": [
        unit("The tide turns at six, so we sail before five.", "Pilot", 1),
        unit("The cargo is already aboard.", "Mate", 5.5),
    ],
    "whisper.tsv": [
        unit("The orchard lost a third of its blossom to frost.", time=0),
        unit("Cider prices will rise in autumn.", time=61),
    ],
    "transcript.csv": [
        unit("How did the harvest go?", "Host", 2),
        unit("We picked forty tonnes before the rain came.", "Grower", 5),
        unit("That beats last year.", "Host", 70),
    ],
    "aws-transcribe.json": [unit("Pump failed.", "spk_0", 0.5), unit("Replace it.", "spk_1", 2)],
    "deepgram.json": [
        unit("Is the road open?", "Speaker 0", 0.4),
        unit("It reopens on Friday.", "Speaker 1", 2.2),
    ],
    "notes-bare-name.md": [
        unit("I think we should open on Sundays.", "Ana"),
        unit("We cannot staff another day.", "Raj"),
        unit("I can ask for volunteers.", "Ana"),
        unit("Then we try it for a month.", "Raj"),
        unit("I will draw up the rota by Friday.", "Lena"),
    ],
    "notes-headings.md": [
        unit("I want to replace the two oldest vans.", "Ana", section="Vans"),
        unit("We can afford only one this year.", "Raj", section="Vans"),
        unit("Our fuel bill rose by a fifth.", "Ana", section="Fuel"),
        unit("I will ask for new quotes.", "Raj", section="Fuel"),
        unit("The depot will buy one van and change its fuel supplier.", section="Conclusion"),
    ],
}
DOCUMENTS = {
    "superscript-equation.docx": [
        "The tank holds 10⁶ litres of water.",
        "The flow is Q=V/t when the valve is open.",
    ],
    "superscript-equation.html": [
        "Each litre of pond water held 10⁶ algal cells in July.",
        "The count doubled after the warm spell.",
        "Fish kept to the deep end.",
        "Growth follows N=2^t until the food runs out.",
        "Light fades as 1/d below the surface.",
    ],
    "superscript.md": ["The filter traps particles down to 10⁻⁶ metres.", "It covers 40 m² of the roof."],
    "gallery.html": [
        "The old mill reopened on Saturday after three years of repairs to its wheel and roof.",
        "Volunteers will grind flour there on the first weekend of each month.",
        "The flour will be sold to pay for the upkeep of the building.",
    ],
    "reference-list.md": [
        "Farms with hedges had twice as many wild bees [1].",
        "The gain was largest beside orchards [2].",
    ],
    "attendees.md": ["The council agreed to resurface the playground.", "Work starts in June."],
    "gutenberg.txt": under(
        None, "The carts left the coast before dawn.", "By noon the salt had drawn every goat in the valley."
    ),
    "wrapped-line.txt": under(
        None,
        "Last Tuesday the Harbour Trust and Anner Water Limited agreed to share the cost of a new wall.",
        "The new ferry will carry 400 people and 60 cars.",
    ),
    "deep-list.md": ["The spare key is under the pot.", "The gate locks at dusk."],
    "not-front-matter.md": [
        "Update: the bridge is closed to lorries from Monday.",
        "Cars may still cross one at a time.",
        "Repairs should end in June.",
    ],
    "wrapped-link.md": [
        "The timetable is on the harbour page from today.",
        unit("Fares rise in April.", line=3),
    ],
    "stray-quote.csv": [
        "Best stay ever, said nobody",
        "The shower was cold.",
        'The screen is only 19"',
        "Parking was easy.",
    ],
    "paper.tex": under(
        "Results", "Road salt doubled the rate of rust [deck29].", "Sealed decks lost 4% less steel."
    ),
    "guide.rst": [
        *under("Bleeding", "Open the top valve with the radiator key."),
        *under("Pressure", "Refill when the gauge drops into the red."),
    ],
    "feed.rss": ["The pool reopens in May with a new roof.", "The market moves to the station square."],
    "slides.pptx": [
        *under("Sales", "Sales rose 12% in the north", "Two shops opened in May"),
        unit("The rise came mostly from repairs.", section="Sales", page=1),
        unit("A third shop opens next spring", section="Plans", page=2),
    ],
    "reviews.xlsx": ["The room was quiet and clean.", "Breakfast arrived cold."],
    "book.epub": [
        *under("Arrival", "The keeper landed with a year of lamp oil."),
        *under("The storm", "A gale broke the lantern glass in November."),
    ],
    "report.odt": under(
        "Roof", "The hall roof leaks above the stage.", "Replace forty slates", "Clear the gutters"
    ),
    "letter.rtf": ["The café will close for two weeks.", "Repairs will cost €4,000."],
    "notebook.ipynb": under(
        "Rainfall", "March was the wettest month in ten years.", "Most of the rain fell in one week."
    ),
}
SENTENCES = {
    "sentence-ends.txt": [
        "Alder et al. [12] measured the flow at three weirs.",
        "See para. 12 of the lease for the rent.",
        "A lost link raises client.ConnectError after ten seconds.",
        "In the '90s prices fell.",
        "The farmers' union objected.",
    ],
    "french-article.txt": [
        "La peine est fixée par l'art. 5 du règlement du port.",
        "Elle est doublée la nuit.",
    ],
    "not-bylines.txt": [
        "Reporting by banks improved after the audit.",
        "FALSE — The vaccine contains a tracking chip.",
        "WARNING — The tank may hold fumes for a week.",
    ],
    "place-labels.txt": ["Paris: We expect rain until Friday.", "Rome: We expect a dry and hot week."],
}
MAIL = {
    "outlook.msg": ["The lift is out of use until Tuesday."],
    "pipermail.txt": ["The compost arrives on Saturday morning.", "I will bring two wheelbarrows."],
    "gmail-quote.eml": ["The timber arrives on Monday.", "Please clear the yard first."],
    "subject-first.txt": ["The engineer comes on Wednesday at ten."],
    "subject-first-quote.eml": ["The van is booked for Friday."],
    "russian-reply.eml": ["Склад откроется в понедельник."],
    "greeting.eml": under(None, "The car park closes for painting on Friday.", "Please use the street."),
}
ENCODINGS = {
    "short-utf8.txt": ["The fee is €5."],
    "utf8-bom.txt": ["It is 20°."],
    "tiny.txt": ["No."],
    "cp1252.txt": ["L’été était très sec."],
    "korean-euc-kr.txt": ["다리는 내일 개통된다.", "주민들은 기뻐했다."],
    "colour-codes.log": ["The backup finished at noon.", "The second disk is nearly full."],
}
RIGHT = CHATS | TRANSCRIPTS | DOCUMENTS | SENTENCES | MAIL | ENCODINGS


def sentences(documents):
    return summarize(documents, ratio=1, order="source").sentences


@pytest.mark.parametrize("name", RIGHT)
def test_a_file_gives_its_sentences_and_nothing_else(name):
    found, right = sentences(read(FILES / name)), list(map(as_unit, RIGHT[name]))
    assert [each.text for each in found] == [each["text"] for each in right]
    for sentence, fields in zip(found, right, strict=True):
        assert {field: getattr(sentence, field) for field in fields} == fields


@pytest.mark.parametrize("name", [name for name in CHATS | TRANSCRIPTS | MAIL if not name.endswith(".msg")])
def test_other_encodings_line_ends_and_suffixes_make_no_difference(folder, name):
    text = (FILES / name).read_text("utf-8")
    clean = [each.text for each in read(FILES / name)]
    for content in text.replace("\n", "\r\n").encode("utf-16"), text.replace("\n", " \r").encode("utf-8-sig"):
        folder({name.upper(): content})
        assert [each.text for each in read(name.upper())] == clean


@pytest.mark.parametrize(
    ("name", "field", "values"),
    [
        ("paper.tex", "title", ["Salt and Bridges"]),
        ("feed.rss", "title", ["Pool reopens", "Market moves"]),
        ("feed.rss", "date", [date(2031, 3, 14), date(2031, 3, 15)]),
        ("reviews.xlsx", "date", [date(2031, 3, 14), date(2031, 3, 20)]),
        ("outlook.msg", "title", ["Lift repair"]),
        ("outlook.msg", "author", ["Caretaker"]),
        ("outlook.msg", "date", [date(2031, 3, 14)]),
        ("subject-first.txt", "title", ["Boiler service"]),
        ("whisper.tsv", "date", [None]),
        ("transcript.csv", "date", [None]),
    ],
)
def test_the_documents_of_a_file(name, field, values):
    assert [getattr(each, field) for each in read(FILES / name)] == values


def test_a_name_with_an_underscore_is_one_concept():
    (document,) = read(FILES / "underscore-name.txt")
    assert [each for each in concepts(document) if "http" in each or "prox" in each] == ["http_proxi"]


def test_one_bad_byte_gets_a_notice_and_spoils_nothing_else():
    assert "--encoding" in read(FILES / "one-bad-byte.txt").notices[0].message
    documents = read(FILES / "one-bad-byte.txt", encoding="utf-8")
    assert codes(documents) == ["replaced-bytes"]
    assert [each.text for each in sentences(documents)] == [
        "The café reopened on Monday — a week early.",
        "Its cellar is \ufffdstill damp.",
        "Repairs cost €9,000.",
    ]
