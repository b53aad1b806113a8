import datetime
import warnings

import pytest

import gistree

STORY = [
    "The river rose through the night and covered the café terraces along the lower quay.",
    "Engineers closed the old bridge at dawn, after finding a crack in its eastern pier.",
    "Buses were sent round by the ring road, which added forty minutes to most journeys.",
    "The council expects the repairs to cost £2 million and to last until the end of spring.",
    "Shopkeepers on the quay have asked for their rent to be waived while the road is shut.",
    "A second survey of the piers will begin as soon as the water has fallen far enough.",
    "Until then, a small ferry will carry people across the river every quarter of an hour.",
]
FURNITURE = """
<div class="cookie-banner"><p>We use cookies to make this site work, and to count our visitors.</p></div>
<nav><ul><li><a href="/">Home</a></li><li><a href="/sport">Sport</a></li></ul></nav>
<figure><img src="a.png"><figcaption>The bridge as it looked last summer.</figcaption></figure>
<script>document.write("A script wrote this sentence.")</script>
<p hidden>Nobody can see this sentence at all.</p>
<div id="comments"><p>I have always said that this bridge would fall down one day.</p></div>
<footer><p>Copyright 2019 The Quay Gazette. Write to us with your stories.</p></footer>
"""
POWER = "<msup><mn>2</mn><mi>t</mi></msup>"
WIKI_MATH = (
    '<span class="mwe-math-element"><span style="display: none;"><math><semantics><mfrac><mn>1</mn><mi>d</mi>'
    "</mfrac><annotation>\\frac 1d</annotation></semantics></math></span><img alt='1/d'></span>"
)
XHTML = "http://www.w3.org/1999/xhtml"


def page(body, head=""):
    return f"<!DOCTYPE html>\n<html><head>{head}</head>\n<body>\n{body}\n</body></html>\n"


def paragraphs(sentences):
    return "\n".join(f"<p>{each}</p>" for each in sentences)


def blocks(document):
    """Those of the body, without captions."""
    body = (block for block in document.blocks if block.role == "body" and block.kind != "caption")
    return [(block.kind, document.text[block.start : block.end]) for block in body]


def by_trafilatura_alone(markup):
    with warnings.catch_warnings(action="ignore"):
        from trafilatura import bare_extraction

        return bare_extraction(markup, with_metadata=True, include_comments=False)


@pytest.fixture
def read(folder):
    def read_page(content, **options):
        folder({"page.html": content})
        (document,) = gistree.read("page.html", **options)
        return document

    return read_page


@pytest.mark.parametrize("story", [STORY, STORY[:1]], ids=["long", "short"])
def test_only_the_article_is_read(read, story):
    article = f"<article><h1>Bridge shut</h1>{paragraphs(story)}</article>"
    document = read(page(article + FURNITURE, "<title>Bridge shut - Quay Gazette</title>"))
    assert blocks(document) == [("heading", "Bridge shut"), *(("paragraph", each) for each in story)]
    assert (document.title, document.date) == ("Bridge shut", None)


def test_unmarked_furniture_is_left_out(read):
    links = "".join(f'<a href="/{name}">{name}</a> ' for name in ("Home", "Sport", "Weather"))
    teaser = '<div class="box"><p>Our gardening column returns next week with advice on roses.</p></div>'
    document = read(page(f"<div>{links}</div><article>{paragraphs(STORY)}</article>{teaser}"))
    assert document.text.split("\n\n") == STORY


def test_breaks_and_items_are_units_and_cite_no_line(read):
    document = read("<p>It fell.<br>Roads opened.</p><ul><li>Buses run</li></ul>")
    sentences = gistree.summarize([document], ratio=1).sentences
    assert {each.text for each in sentences} == {"It fell.", "Roads opened.", "Buses run"}
    assert {each.line for each in sentences} == {None}


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>It was <b>un</b>safe, <i>they</i> <a href='x'>said</a>.</p>", "It was unsafe, they said."),
        ("<p>The gate was<br>\nleft open.</p>", "The gate was left open."),
        ("<div>Gate open</div><div>Road shut</div>", "Gate open\n\nRoad shut"),
        ("<p>It took 9 m<sup>2</sup>.<sup><a href='#n'>[3]</a></sup></p>", "It took 9 m²."),
        (
            "<p>It is 10<sup>&minus;6</sup>, not 2<sup>t</sup>.<sup>4</sup> Go.</p>",
            "It is 10⁻⁶, not 2^t. Go.",
        ),
        ("<p>It is 10<span style='vertical-align:super'>6</span> now.</p>", "It is 10⁶ now."),
        (f"<p>It grows as <math><mi>N</mi><mo>=</mo>{POWER}</math> now.</p>", "It grows as N=2^t now."),
        (f"<p>It fades as {WIKI_MATH} now.</p>", "It fades as 1/d now."),
        (f"<p>It is <span class=katex><math>{POWER}</math><span>2t</span></span> now.</p>", "It is 2^t now."),
        (f'<html xmlns="{XHTML}"><head><title/></head><body><p>It fell.</p></body></html>', "It fell."),
        ("<h2>Cost<span class='mw-editsection'>[edit]</span><a href='#c'>¶</a></h2>", "Cost"),
        ("<p>Re&shy;pairs&nbsp;cost <del>two</del> three &amp; more.</p>", "Repairs cost three & more."),
        (
            "<style>/* c */ p, .c1{vertical-align:super}.c2{text-decoration:line-through}</style>"
            "<p>It is 10<span class='c0 c1'>6</span><span class=c2> or less</span> now.</p>",
            "It is 10⁶ now.",
        ),
        (
            "<p>It is <img src=a.gif> or <img alt=Q> now. <img alt=Pier> Go.</p>",
            "It is [picture] or Q now. Go.",
        ),
        (
            "<p>It is <math><mn>3</mn><mfrac><mn>1</mn><mn>4</mn></mfrac></math> now.</p>",
            "It is 3 1/4 now.",
        ),
        ("<p>大桥已经\n关闭。</p>", "大桥已经关闭。"),
        ("<html><body><p>It fell.</p></body></html><p>It rose.</p>", "It fell.\n\nIt rose."),
        ("<html><body><p>It fell.<ul><li>Buses run<li>Trams stop", "It fell.\n\nBuses run\n\nTrams stop"),
    ],
)
def test_text_reads_as_a_browser_shows_it(read, markup, text):
    assert read(markup).text == text


def test_code_data_and_lists_keep_their_kinds_in_a_long_article(read):
    extras = (
        "<h2>Costs</h2><pre>total = 2\n  + 3</pre><ul><li><p>Steel</p></li><li>Paint</li></ul>"
        "<table><tr><th>Pier</th><th>Cost</th></tr><tr><td>East</td><td>2</td></tr></table>"
    )
    document = read(page(f"<article>{paragraphs(STORY[:4])}{extras}{paragraphs(STORY[4:])}</article>"))
    assert blocks(document)[4:-3] == [
        ("heading", "Costs"),
        ("code", "total = 2\n  + 3"),
        ("item", "Steel"),
        ("item", "Paint"),
        ("table", "Pier | Cost"),
        ("table", "East | 2"),
    ]


def test_what_trafilatura_loses_is_kept(read):
    extras = f"<h2>Costs</h2><ul><li>Paint</li></ul>The rest is steel.<p>It is <math>{POWER}</math> now.</p>"
    markup = page(f"<div>{paragraphs(STORY[:4])}{extras}{paragraphs(STORY[4:])}</div>")
    expected = ["Costs", "Paint", "The rest is steel.", "It is 2^t now."]
    assert [text for _, text in blocks(read(markup))[4:-3]] == expected
    assert [text for text in expected if text in by_trafilatura_alone(markup).text] == []


def test_what_trafilatura_keeps_is_left_out(read):
    extras = (
        "<p hidden>Nobody can see this sentence at all.</p><p>It fell.<sup><a href='#n'>3</a></sup></p>"
        '<ul class="gallery"><li><div class="gallerytext">The bridge before the repairs</div></li></ul>'
    )
    markup = page(f"<article>{paragraphs(STORY[:4])}{extras}{paragraphs(STORY[4:])}</article>")
    assert blocks(read(markup))[4:-3] == [("paragraph", "It fell.")]
    theirs = by_trafilatura_alone(markup).text
    assert [text for text in ("Nobody can", "It fell.3", "before the repairs") if text not in theirs] == []


def test_levels_quotations_captions_and_roles(read):
    extras = (
        '<ul id="toc"><li><a href="#c">Costs</a></li></ul><h3>Costs</h3><blockquote><p>It will stand.</p>'
        "</blockquote><figure><img><figcaption><h4>The pier</h4></figcaption></figure>"
    )
    notes = '<div class="footnotes"><ol><li>The mayor said so in May.</li></ol></div>'
    document = read(page(f"<article>{paragraphs(STORY[:4])}{extras}{paragraphs(STORY[4:])}{notes}</article>"))
    assert [(each.kind, each.level, each.role) for each in document.blocks if each.kind != "paragraph"] == [
        ("item", 0, "front"),
        ("heading", 3, "body"),
        ("quotation", 0, "body"),
        ("caption", 0, "body"),
        ("item", 0, "back"),
    ]


def test_every_article_of_a_page_is_read_but_no_teaser(read):
    more = [each.replace("the", "that") for each in STORY[:3]]
    teaser = ["Our gardening column returns next week with advice on roses."]
    markup = page("".join(f"<article>{paragraphs(each)}</article>" for each in (STORY, more, teaser)))
    assert read(markup).text.split("\n\n") == STORY + more
    assert more[0] not in by_trafilatura_alone(markup).text


def test_much_prose_outside_the_article_gets_a_notice(read):
    more = paragraphs(each.replace("the", "that") for each in STORY[:4])
    read(page(f"<article>{paragraphs(STORY)}</article><div class='box'>{more}</div>"))
    assert [notice.code for notice in gistree.read("page.html").notices] == ["outside-article"]


@pytest.mark.parametrize(
    ("head", "opening", "title"),
    [
        (
            "<title>Bridge shut - Quay Gazette</title>",
            "<h1>Quay Gazette</h1><h2>Bridge shut</h2>",
            "Bridge shut",
        ),
        ("<title>Rail - road link shut</title>", "", "Rail - road link shut"),
    ],
)
def test_the_title_is_the_articles(read, head, opening, title):
    markup = page(opening + paragraphs(STORY), head)
    assert read(markup).title == title != by_trafilatura_alone(markup).title


def test_a_title_loses_the_name_of_its_site(read):
    assert read(page(paragraphs(STORY), "<title>Bridge shut | Quay Gazette</title>")).title == "Bridge shut"


def test_a_page_laid_out_with_a_table_is_prose(read):
    menu = '<a href="/">Home</a><br><a href="/news">News</a>'
    document = read(page(f"<table><tr><td>{menu}</td><td>{'<br><br>'.join(STORY)}</td></tr></table>"))
    assert blocks(document) == [("paragraph", each) for each in STORY]


def test_a_page_of_preformatted_text_is_prose(read):
    document = read(page(f"<pre>{STORY[0]}</pre>"))
    assert gistree.summarize([document], sentences=1).sentences[0].text == STORY[0]


@pytest.mark.parametrize(
    ("head", "opening"),
    [
        ('<meta property="article:published_time" content="2024-03-05T23:00:00-05:00">', ""),
        ('<script type="application/ld+json">{"datePublished": "2024-03-05"}</script>', ""),
        ("", '<time datetime="2024-03-05">Tuesday</time>'),
        ("", '<p class="byline">By Ann Lee, 5 March 2024</p>'),
        ("", "<p>Published 5 March 2024</p>"),
    ],
)
def test_a_stated_date_is_kept(read, head, opening):
    assert read(page(opening + paragraphs(STORY), head)).date == datetime.date(2024, 3, 5)


def test_a_doubtful_date_is_not_the_pages(read):
    prose = '<p>The bridge was opened on <time datetime="2002-06-01">1 June 2002</time> by the mayor.</p>'
    for markup in page(prose), page(paragraphs(STORY), '<meta name="date" content="03/04/2024">'):
        assert read(markup).date is None
        assert by_trafilatura_alone(markup).date


@pytest.mark.parametrize(
    ("text", "declared", "encoding"),
    [
        (STORY[3], None, "cp1252"),
        ("The “café” shut.", "iso-8859-1", "cp1252"),
        ("The café shut.", "iso-8859-1", "utf-8"),
        (STORY[3], "utf-8", "cp1252"),
        (STORY[3], "no-such-charset", "cp1252"),
        ("The café shut.", "utf-8", "utf-16"),
        ("Мост закрыт до весны.", "windows-1251", "cp1251"),
        ("大桥因洪水关闭，公交车改道行驶。", "gb2312", "gb18030"),
    ],
)
def test_encodings(read, text, declared, encoding):
    markup = page(f"<P>{text}</P>", f'<META CHARSET="{declared}">' if declared else "")
    assert read(markup.replace("\n", "\r\n").encode(encoding)).text == text


def test_the_encoding_option_beats_the_declaration(read):
    markup = page("<p>Мост закрыт.</p>", '<meta charset="windows-1252">')
    assert read(markup.encode("koi8-r"), encoding="koi8-r").text == "Мост закрыт."


def test_a_page_saved_by_word(read):
    body = (
        "<p class=MsoToc1>Repairs 2</p><p class=MsoNormal>The bridge\nis <span>shut</span>.<o:p></o:p></p>"
        "<p class=MsoNormal><o:p>&nbsp;</o:p></p><p class=MsoListParagraph style='mso-list:l0 level1'>"
        "<![if !supportLists]><span>1.<span>&nbsp; </span></span><![endif]>Buses run</p>"
    )
    document = read(page(body, "<!--[if gte mso 9]><xml><o:Author>Ann</o:Author></xml><![endif]-->"))
    assert blocks(document) == [("paragraph", "The bridge is shut."), ("item", "Buses run")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no text"),
        (page("<script>start()</script><nav>Home</nav>"), "no text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (page(paragraphs(STORY))[:300], "cut off"),
        ('<html><body><p>It fell.</p><a href="/ne', "cut off"),
        ("<html><body><p>It fell.</p><script>if (a > b) c.", "cut off"),
        ("<html><body><div><article><p>It fell.</p>", "cut off"),
        ("<b>It fell. " * 3000, "too deeply"),
    ],
    ids=range(8),
)
def test_an_unreadable_page_says_why(read, content, cause):
    with pytest.raises(gistree.InputError, match=cause):
        read(content)
