import base64
import datetime
from email.message import EmailMessage
from pathlib import Path

import pytest

import gistree

NEWS = "The bridge stays shut until Friday."
OLD = "When does the bridge open again?"
HEADERS = "From: Ann Lee <ann@example.org>\nDate: Tue, 5 Mar 2024 23:30:00 -0500\n"
OUTLOOK = f"From: Bo Chen\nSent: Monday, March 4, 2024 9:00 AM\nTo: Ann Lee\nSubject: Bridge\n\n{OLD}"
WROTE = "On Mon, 4 Mar 2024 at 09:00, Bo Chen &lt;bo@example.org&gt; wrote:"


def mail(body, headers="", subject="Re: Bridge"):
    return f"{HEADERS}Subject: {subject}\n{headers}\n{body}\n"


def mbox(*messages):
    return "".join(f"From ann@example.org Tue Mar  5 23:30:00 2024\n{each}\n" for each in messages)


@pytest.fixture
def read(folder):
    def read_mail(content, **options):
        folder({"a.eml": content})
        (document,) = gistree.read("a.eml", **options)
        return document

    return read_mail


def test_a_message_has_subject_sender_and_date_and_cites_no_line(read):
    document = read(mail(NEWS))
    assert (document.title, document.author) == ("Re: Bridge", "Ann Lee")
    assert document.date == datetime.date(2024, 3, 5)
    assert [(each.text, each.line) for each in gistree.summarize([document]).sentences] == [(NEWS, None)]


@pytest.mark.parametrize(
    "rest",
    [
        f"On Mon, 4 Mar 2024, Bo Chen wrote:\n> {OLD}\n>> Older still.",
        f"On Mon, 4 Mar 2024 at 09:00, Bo Chen <\nbo@example.org>\nwrote:\n\n> {OLD}",
        f"On Mon, 4 Mar 2024 at 09:00, Bo Chen wrote:\n\n{OLD}",
        f"Le 4 mars 2024 à 09:00, Bo Chen a\nécrit :\n> {OLD}",
        f"Am 04.03.2024 um 09:00 schrieb Bo Chen:\n> {OLD}",
        f"El lun, 4 mar 2024, Bo Chen escribió:\n> {OLD}",
        f"在 2024年3月4日，陈波 写道：\n> {OLD}",
        f"Иван <ivan@example.org> писал(а):\n> {OLD}",
        f"Иван пишет:\n> {OLD}",
        f"Вчера Анна написала:\n> {OLD}",
        f"Bo Chen <bo@example.org> ysgrifennodd:\n> {OLD}",
        f"Subject: Bridge\nFrom: bo@example.org\nTo: ann@example.org\nDate: 4 March 2024\n\n{OLD}",
        f"To: Ann Lee\nFrom: Bo Chen\nSent: Monday\n\n{OLD}",
        "---- next part ----\nAn HTML attachment was scrubbed...\nURL: <http://example.org/a.html>",
        "A non-text attachment was scrubbed...\nName: a.png\nType: image/png\nSize: 5 bytes\nDesc: none",
        f"-----Original Message-----\n{OUTLOOK}",
        f"Thanks,\nAnn\n\n________________________________\n{OUTLOOK}",
        "-- \nAnn Lee\nWe build the bridges that last a lifetime.",
        "Best regards,\n\nAnn Lee\nHead of Roads, Quay Inc.\nQuay Works Ltd.\nTel. +44 20 7946 0000",
        "A. N. Other\nQuay Works\n555-0100",
        "Thanks,\nAnn\n\nAnn Lee | Roads\nann@example.org\nWe build the bridges that last a lifetime.",
        "Ann",
        "Sent from my phone",
        "This email is confidential. If you are not the intended\nrecipient, delete it.",
    ],
)
def test_quotations_and_courtesies_are_left_out(read, rest):
    assert read(mail(f"Hi Bo,\n\n{NEWS}\n\n{rest}")).text == NEWS


@pytest.mark.parametrize(
    "body",
    [
        f"Thanks!\n\n{NEWS}",
        "Hello Bo, the bridge is shut.",
        f"{NEWS}\n\n--\n\nThe ferry will run in its place all week.",
        f"From: Leeds\nTo: York\nDate: 5 March\n\n{NEWS}",
        f"The engineer wrote:\n\n{NEWS}",
        f"Morning trains\n\n{NEWS}",
        "Please bring:\n\n- Boots\n- Torch",
        "Thanks!\n\nMeeting moved to 3pm",
    ],
)
def test_what_only_looks_like_them_is_kept(read, body):
    assert read(mail(body)).text == body


def test_inline_answers_and_postscripts_are_kept(read):
    body = f"Bo wrote:\n> {OLD}\n{NEWS}\n> And the road?\nIt is open.\n\nCheers,\nAnn\n\nPS: Bring boots."
    assert read(mail(body)).text.split("\n\n") == [NEWS, "It is open.", "PS: Bring boots."]


@pytest.mark.parametrize(
    "forwarded",
    [
        f"---------- Forwarded message ---------\nFrom: Bo <bo@example.org>\nSubject: Bridge\n\nHi,\n{OLD}",
        f"Begin forwarded message:\n\n> From: Bo <bo@example.org>\n> Subject: Bridge\n>\n> {OLD}",
        f"{OUTLOOK}\n\n{OUTLOOK} An older question.",
    ],
)
def test_a_forwarded_body_is_kept(read, forwarded):
    document = read(mail(f"{NEWS}\n\n-- \nAnn\n\n{forwarded}", subject="Fwd: Bridge"))
    assert document.text == f"{NEWS}\n\n{OLD}"


@pytest.mark.parametrize(
    "rest",
    [
        f'<div class="gmail_quote"><div>{WROTE}</div><blockquote>{OLD}</blockquote></div>',
        f'<div class="gmail_quote"><div>{WROTE}</div>{OLD}</div>',
        f'<blockquote type="cite"><p>{OLD}</p></blockquote>',
        f"<hr><div><b>From:</b> Bo Chen<br><b>Sent:</b> Monday<br><b>To:</b> Ann</div><p>{OLD}</p>",
        '<div class="gmail_signature">We build the bridges that last.</div>',
    ],
)
def test_html_mail(read, rest):
    assert read(mail(f"<div>Hi Bo,</div><div>{NEWS}</div>{rest}", "Content-Type: text/html\n")).text == NEWS


def test_one_alternative_is_read_and_no_attachment(read):
    message = EmailMessage()
    message["Subject"] = "Bridge"
    message.set_content(NEWS)
    message.add_alternative(f"<p>{NEWS}</p>", subtype="html")
    message.add_attachment("An attached note.", filename="note.txt")
    assert read(message.as_bytes()).text == NEWS


@pytest.mark.parametrize(
    ("body", "attachment", "codes"),
    [
        (NEWS, None, []),
        (f"{NEWS}\n\n> {OLD}", None, ["quoted-mail"]),
        (f"{NEWS}\n\nThis email is confidential.", None, ["quoted-mail"]),
        (NEWS, {"maintype": "application", "subtype": "pdf", "filename": "a.pdf"}, ["unread-content"]),
        (NEWS, {"maintype": "image", "subtype": "png", "filename": "scan.png"}, ["unread-content"]),
        (NEWS, {"maintype": "image", "subtype": "png", "filename": "logo.png", "cid": "<a>"}, []),
        (NEWS, {"maintype": "application", "subtype": "pgp-signature"}, []),
    ],
)
def test_what_is_left_out_gets_a_notice(folder, body, attachment, codes):
    message = EmailMessage()
    message["Subject"] = "Bridge"
    message.set_content(body)
    if attachment:
        message.add_attachment(b"data", **attachment)
    folder({"a.eml": message.as_bytes()})
    assert [notice.code for notice in gistree.read("a.eml").notices] == codes


@pytest.mark.parametrize(
    ("parameters", "transfer", "body"),
    [
        ("charset=iso-8859-1", "quoted-printable", "The caf=E9 is sh=\nut."),
        ("charset=utf-8", "base64", base64.b64encode("The café is shut.".encode()).decode()),
        ("charset=us-ascii", "8bit", "The café is shut."),
        ("charset=no-such-charset", "8bit", "The café is shut."),
        ("charset=utf-8", "BASE64 ", base64.b64encode("The café is shut.".encode()).decode()),
        ("charset=latin1", "quoted-printable (text)", "The caf=E9 is shut."),
        ("format=flowed", "8bit", "The café \nis shut."),
        ("format=flowed; delsp=yes", "8bit", "The café is sh \nut."),
    ],
)
def test_bodies_are_decoded(read, parameters, transfer, body):
    headers = f"Content-Type: text/plain; {parameters}\nContent-Transfer-Encoding: {transfer}\n"
    assert read(mail(body, headers)).text == "The café is shut."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_message_saved_on_windows(read, encoding):
    document = read(mail("The café is shut.", subject="The café").replace("\n", "\r\n").encode(encoding))
    assert (document.title, document.text) == ("The café", "The café is shut.")


def test_encoded_headers(read):
    headers = "From: =?utf-8?q?L=C3=A9e=2C_Ann?= <a@example.org>\nSubject: The =?latin1?q?caf=E9?=\n shut"
    document = read(f"{headers}\nDate: soon\n\n{NEWS}")
    assert (document.author, document.title, document.date) == ("Lée, Ann", "The café shut", None)


@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("iso-8859-1", "Frédéric Martin"),
        ("gb2312", "周报"),
        ("utf-8", "Çığ düştü"),
        ("cp949", "다리는 내일"),
        ("iso-2022-kr", "다리는 내일"),
        ("utf-7", "Café £5"),
        ("hz-gb-2312", "周报"),
        ("cp932", "橋は明日"),
        ("utf-16le", "The café"),
    ],
)
def test_a_charset_that_the_mail_names_is_used(read, charset, text):
    encoded = base64.b64encode(text.encode(charset)).decode()
    headers = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: base64\n"
    document = read(mail(encoded, headers, subject=f"=?{charset}?B?{encoded}?="))
    assert (document.title, document.text) == (text, text)


def test_a_false_charset_gets_a_notice_and_yields_to_the_option(folder):
    folder({"a.eml": mail("The café is shut.", "Content-Type: text/plain; charset=utf-8\n").encode("cp1252")})
    assert [notice.code for notice in gistree.read("a.eml").notices] == ["replaced-bytes"]
    assert gistree.read("a.eml", encoding="cp1252")[0].text == "The café is shut."


@pytest.mark.parametrize("greeting", ["Morning all", "Afternoon team,", "Morning Bo,", "Здравствуйте, Иван!"])
def test_greetings_are_left_out(read, greeting):
    assert read(mail(f"{greeting}\n\n{NEWS}")).text == NEWS


def test_gmails_quote_class_without_an_attribution_holds_the_senders_words(read):
    body = f'<div class="gmail_quote"><div>{NEWS}</div></div>'
    assert read(mail(body, "Content-Type: text/html\n")).text == NEWS


@pytest.mark.parametrize("first", ["Subject: Bridge\n", "To: bo@example.org\nSubject: Bridge\n"])
def test_mail_saved_as_text_is_known_by_its_headers_in_any_order(folder, first):
    folder({"a.txt": f"{first}{HEADERS}\n{NEWS}\n\nBo wrote:\n> {OLD}"})
    assert [(each.title, each.text) for each in gistree.read("a.txt")] == [("Bridge", NEWS)]


def test_a_list_archive_names_its_senders(folder):
    message = f"From ann at example.org  Fri Mar 14 09:02:11 2031\nFrom: ann at example.org (Ann)\n\n{NEWS}\n"
    folder({"a.txt": f"{message}\n{message}"})
    assert [(each.author, each.text) for each in gistree.read("a.txt")] == [("Ann", NEWS)] * 2


def test_an_outlook_message(folder):
    data = (Path(__file__).parent / "data/reading/outlook.msg").read_bytes()
    folder({"a.msg": data, "cut.msg": data[:1500]})
    (document,) = gistree.read("a.msg")
    assert (document.title, document.author) == ("Lift repair", "Caretaker")
    assert (str(document.date), document.text) == ("2031-03-14", "The lift is out of use until Tuesday.")
    with pytest.raises(gistree.InputError, match="cut off"):
        gistree.read("cut.msg")


def test_an_mbox_gives_a_document_a_message_and_skips_a_bad_one(folder):
    folder({"a.mbox": mbox(mail(">From Monday it is shut.\n\nFrom then on, walk."), mail(""), mail(NEWS))})
    documents = gistree.read("a.mbox")
    assert [each.text for each in documents] == ["From Monday it is shut.\n\nFrom then on, walk.", NEWS]
    assert [notice.code for notice in documents.notices] == ["skipped-message"]


def test_a_message_cut_off_after_some_text_is_read_with_a_notice(folder):
    folder({"a.eml": mail(f"--b\n\n{NEWS}", "Content-Type: multipart/mixed; boundary=b\n")})
    documents = gistree.read("a.eml")
    assert (documents[0].text, documents.notices[0].code) == (NEWS, "cut-off-message")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (NEWS, "not mail"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not mail"),
        (HEADERS + "Subject: Bri", "cut off"),
        (HEADERS + "Subj", "cut off"),
        (mail("--b\nContent-Type: text/pl", "Content-Type: multipart/mixed; boundary=b\n"), "cut off"),
        (mail("VGhlI", "Content-Transfer-Encoding: base64\n"), "cut off"),
        (mail(f"> {OLD}"), "besides quotations"),
    ],
    ids=range(7),
)
def test_an_unreadable_message_says_why(read, content, cause):
    with pytest.raises(gistree.InputError, match=cause):
        read(content)
