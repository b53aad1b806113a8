"""EPUB, reStructuredText, LaTeX, notebooks and feeds."""

import datetime
import json

import pytest
from readings import blocks, levels, sentences, zipped

import gistree

DAY = datetime.date(2031, 3, 14)


def epub(chapters, spine, guide="", style_sheet="", **other_parts):
    items = "".join(
        f'<item id="{name}" href="{name}.xhtml" media-type="application/xhtml+xml" properties="{name}"/>'
        for name in chapters
    )
    order = "".join(f'<itemref idref="{name}"/>' for name in spine.split())
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <metadata><dc:title>The Lighthouse</dc:title><dc:creator>A Keeper</dc:creator>
        <dc:date>2031-03-14</dc:date></metadata>
        <manifest>{items}<item id="css" href="a.css"/></manifest>
        <spine>{order}</spine><guide>{guide}</guide></package>"""
    container = '<container><rootfiles><rootfile full-path="book/all.opf"/></rootfiles></container>'
    pages = {f"book/{name}.xhtml": f"<html><body>{body}</body></html>" for name, body in chapters.items()}
    parts = {"META-INF/container.xml": container, "book/all.opf": package, "book/a.css": style_sheet}
    return zipped(parts | pages | other_parts)


def notebook(*cells):
    output = {"output_type": "stream", "text": ["Total is 212 mm.\n"]}
    listed = [
        {"cell_type": kind, "source": text.splitlines(True), "outputs": [output]} for kind, text in cells
    ]
    return json.dumps({"cells": listed, "nbformat": 4})


def rss(items, prologue=""):
    return f'<?xml version="1.0"?>{prologue}<rss version="2.0"><channel>{items}</channel></rss>'


CHAPTERS = {
    "a": "<h1>The storm</h1><p>A gale broke the glass.</p><aside epub:type='footnote'>In May.</aside>",
    "b": "<p>The keeper landed with lamp oil.</p>",
    "nav": "<nav><ol><li><a href='b.xhtml'>Arrival</a></li><li><a href='a.xhtml'>Two</a></li></ol></nav>",
    "rights": "<p>No part of this book may be copied.</p>",
}


def test_a_book_is_read_in_the_order_of_its_spine(read_file):
    guide = '<reference type="copyright-page" href="rights.xhtml"/>'
    documents = read_file("a.epub", epub(CHAPTERS, "rights nav b a b", guide))
    assert sentences(documents, "section") == [
        ("Arrival", "The keeper landed with lamp oil."),
        ("The storm", "A gale broke the glass."),
    ]
    assert (documents[0].title, documents[0].author, documents[0].date) == ("The Lighthouse", "A Keeper", DAY)


def test_a_books_style_sheet_can_raise_a_power(read_file):
    chapters = {"a": "<p>The tank holds 10<span class='span1'>6</span> litres.</p>"}
    book = epub(chapters, "a", style_sheet='@charset "utf-8";\n.span1 { position: relative; top: -0.33em }')
    assert sentences(read_file("a.epub", book)) == ["The tank holds 10⁶ litres."]


GUIDE = """\
============
Boiler guide
============

:Author: The caretaker

.. contents::
   :local:

.. |key| replace:: radiator

Bleeding
~~~~~~~~

Open the **top** valve with the ``small`` |key| key [1]_.

.. code-block:: sh
   :caption: The status

   boiler --status

.. Ask the plumber about this.

Pressure
~~~~~~~~

Refill when the `gauge
<https://example.org/gauge>`_ drops. It holds 10\\ :sup:`3` litres.

* Call :func:`~refill` or
  :ref:`the office <office>`. Then wait.

.. note:: The tap is stiff.

.. deprecated:: 2
   :collapsible:

   Do not use the old tap.

.. figure:: tap.png

   The tap from above.

=====  =====
Part   Price
=====  =====
Valve  40
=====  =====

.. [1] It hangs by the door.
"""


def test_rst_loses_its_markup_and_keeps_its_lines(read_file):
    (document,) = documents = read_file("a.rst", GUIDE)
    assert sentences(documents, "section", "line") == [
        ("Bleeding", 15, "Open the top valve with the small radiator key."),
        ("Pressure", 27, "Refill when the gauge drops."),
        ("Pressure", 28, "It holds 10³ litres."),
        ("Pressure", 30, "Call refill or the office."),
        ("Pressure", 31, "Then wait."),
        ("Pressure", 33, "The tap is stiff."),
        ("Pressure", 38, "Do not use the old tap."),
    ]
    assert (document.title, levels(document), documents.notices) == ("Boiler guide", [1, 2, 2], [])
    assert ("table", "Valve | 40") in blocks(document)


PAPER = r"""\documentclass{article}
\usepackage{amsmath}
\newcommand{\coat}[1]{Seal-#1}
\def\be{\begin{equation}}
\title{Salt and Bridges\thanks{Paid for by the town.}} \date{14 March 2031}
\begin{document}
\maketitle
\begin{abstract} Salt harms bridges. \end{abstract}
\section{Results}\label{results}
% Ask the lab for newer figures.
Road salt \emph{doubled}\footnote{Or nearly,
by our count.} the rate of rust~\citep{deck29}. Decks with \coat{B} lost 4\% less steel.
\be
r = k c^2
\end{equation}
\iffalse Nobody knows why. \fi
\subsection*{Advice}
\begin{itemize} \item Wash the decks \item Seal them \end{itemize}
\begin{table}[h] \caption{Loss by deck.}
\begin{tabular}{ll} \hline North & 4 \\ South & 7 \end{tabular} \end{table}
\begin{verbatim}
100% of {this is code.
\end{verbatim}
\begin{thebibliography}{9} \bibitem{deck29} Decks and their rust. \end{thebibliography}
\end{document}
Notes for later.
"""


def test_latex_loses_its_markup_and_keeps_its_lines(read_file):
    (document,) = documents = read_file("a.tex", PAPER)
    assert sentences(documents, "section", "line") == [
        ("Abstract", 8, "Salt harms bridges."),
        ("Results", 11, "Road salt doubled the rate of rust."),
        ("Results", 12, "Decks with Seal-B lost 4% less steel."),
        ("Advice", 18, "Wash the decks"),
        ("Advice", 18, "Seal them"),
    ]
    assert (document.title, document.date, levels(document)) == ("Salt and Bridges", DAY, [1, 1, 2])
    assert {("caption", "Loss by deck."), ("table", "South | 7"), ("code", "r = k c²")} < set(
        blocks(document)
    )
    assert not documents.notices


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"$10^{-6}$ or 10\textsuperscript{6}", "10⁻⁶ or 10⁶"),
        (r"$\frac{a+b}{2} \leq x^{n+1}$", "(a+b)/2 ≤ x^(n+1)"),
        (r"$-20^\circ$ in CO$_2$", "-20° in CO₂"),
        (r"\[ Q = V/t \]", "Q = V/t"),
        (r"caf\'e, Stra\ss e and G\"{o}ta", "café, Straße and Göta"),
        (r"``5--10'' at \$4", "“5–10” at $4"),
        (r"\SIrange{5}{10}{kg}", "5 to 10 kg"),
        (r"\href{http://a.example/%7e}{the plan} or \verb|a_%|", "the plan or a_%"),
        (r"\textcolor{red}{not} \sout{500} {\bf 300}", "not 300"),
        (r"$3\frac14$ or $\frac{1}{2}x$", "3 1/4 or 1/2 x"),
        (r"p \textless{} 5 and $x \ne 2$ for \euro{}5", "p < 5 and x ≠ 2 for €5"),
        (r"\SI{-20}{\celsius} at \qtyrange{1}{5}{\kilo\metre\per\hour}", "-20 °C at 1 to 5 km/h"),
        (r"\only<2->{no} rust", "no rust"),
        (r"\[x=1. \text{So } y=2\]", "[equation]"),
        (r"Table~\ref{loss} and \cite[p. 2]{a,b}", "Table [loss] and [a, …]"),
    ],
)
def test_latex_notation_keeps_its_meaning(read_file, source, text):
    assert sentences(read_file("a.tex", f"We saw {source} in May.")) == [f"We saw {text} in May."]


def test_a_dollar_sign_that_is_never_closed_swallows_no_sentence(read_file):
    documents = read_file("a.tex", "It costs $4 a deck.\nThe area is $r^2$ at most.")
    assert sentences(documents, "line") == [(1, "It costs $4 a deck."), (2, "The area is r² at most.")]


def test_a_very_long_paragraph_of_rst_keeps_its_words_and_lines(read_file):
    lines = [f"Valve {number} is *shut*." for number in range(1, 400)]
    assert sentences(read_file("a.rst", "\n".join(lines)), "line") == [
        (number, line.replace("*", "")) for number, line in enumerate(lines, 1)
    ]


def test_the_words_after_a_version_in_a_directive_are_read(read_file):
    assert sentences(read_file("a.rst", ".. deprecated:: 3.3 Use the new tap.")) == ["Use the new tap."]


def test_a_command_that_is_defined_elsewhere_stays_with_a_notice(read_file):
    documents = read_file("a.tex", r"\sys{} is new. We found that \sys is fast.")
    assert sentences(documents) == [r"\sys is new.", r"We found that \sys is fast."]
    assert r"shown as typed: \sys" in documents.notices[0].message


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.tex", "Rain fell.\n\\input{secret.txt}\\include{secret}"),
        ("a.rst", "Rain fell.\n\n.. include:: secret.txt\n\n.. csv-table::\n   :file: secret.txt\n"),
        ("a.rst", "Rain fell.\n\n.. raw:: html\n   :file: secret.txt\n\n.. include:: secret.txt\n"),
    ],
)
def test_no_included_file_is_opened(read_file, folder, name, source):
    folder({"secret.txt": "The word is walnut.", "secret.tex": "The word is walnut."})
    documents = read_file(name, source)
    assert "walnut" not in documents[0].text
    assert any("included files are not read" in notice.message for notice in documents.notices)


def test_a_notebooks_prose_is_its_markdown(read_file):
    cells = [
        ("markdown", "# Rainfall\n\nMarch was the **wettest** month\nSince 2021."),
        ("code", "# Add up the days.\nprint(total)"),
        ("markdown", "Most fell in one week."),
    ]
    assert sentences(read_file("a.ipynb", notebook(*cells)), "section", "line") == [
        ("Rainfall", None, "March was the wettest month Since 2021."),
        ("Rainfall", None, "Most fell in one week."),
    ]


RSS = rss("""
    <item><title>Pool reopens</title><pubDate>Fri, 14 Mar 2031 23:00:00 -0500</pubDate>
    <description>&lt;p&gt;The café reopens in &lt;b&gt;May&lt;/b&gt;.&lt;/p&gt;</description></item>
    <item><title>Market moves</title>
    <description><![CDATA[<a href="x">Comments</a>]]></description></item>""")
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom">
    <entry><title>Pool reopens</title><updated>2031-03-14T09:00:00Z</updated><summary>The café…</summary>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">The café reopens in <b>May</b>.</div>
    </content></entry><entry><title type="html">&lt;i&gt;Market&lt;/i&gt; moves</title></entry></feed>"""


@pytest.mark.parametrize(
    ("name", "feed"),
    [("a.rss", RSS), ("a.atom", ATOM), ("a.xml", RSS.encode("utf-16")), ("feed", ATOM)],
    ids=["rss", "atom", "xml", "unnamed"],
)
def test_each_item_of_a_feed_is_a_document(read_file, name, feed):
    assert [(each.title, each.date, each.text) for each in read_file(name, feed)] == [
        ("Pool reopens", DAY, "The café reopens in May."),
        ("Market moves", None, "Market moves"),
    ]


def test_a_feed_opens_no_file_that_an_entity_names(read_file, folder):
    secret = folder({"secret.txt": "walnut"}) / "secret.txt"
    prologue = f'<!DOCTYPE rss [<!ENTITY word SYSTEM "{secret.as_uri()}">]>'
    (document,) = read_file(
        "a.rss", rss("<item><description>Rain fell. &word;</description></item>", prologue)
    )
    assert document.text.startswith("Rain fell.")
    assert "walnut" not in document.text


LOCK = '<encryption><CipherReference URI="book/a.xhtml"/></encryption>'
UNREADABLE = [
    ("a.epub", epub(CHAPTERS, "a", **{"META-INF/encryption.xml": LOCK}), "locked by its seller"),
    ("a.epub", epub(CHAPTERS, "nav"), "has no text"),
    ("a.epub", epub({"a": "<p>" * 100_000}, "a"), "over the limit"),
    ("a.tex", r"\def\a{\a\a} Rain \a", "expand without end"),
    ("a.tex", "Rain\nfell\\footnote{In May. Rivers rose.", "the brace on line 2 is never closed"),
    ("a.ipynb", notebook(("code", "print(1)")), "no text besides code"),
    ("a.ipynb", notebook(("markdown", "Rain fell."))[:-9], "damaged or cut off"),
    ("a.rss", RSS[:-30], "cut off"),
    ("a.rss", rss(""), "no items"),
    ("a.xml", "<project><name>Rain</name></project>", "not an RSS or Atom feed"),
]


@pytest.mark.parametrize(("name", "content", "cause"), UNREADABLE, ids=[each[2] for each in UNREADABLE])
def test_an_unreadable_file_says_why(read_file, name, content, cause):
    with pytest.raises(gistree.InputError, match=cause):
        read_file(name, content, max_size=1)
