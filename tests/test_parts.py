"""Summaries by sections, stories and topics, and what no summary picks."""

import random
from collections import Counter
from itertools import groupby

import pytest
from texts import REPORTS, collect

import gistree
from gistree import Document, summarize
from gistree.engine.parts import stories
from gistree.engine.parts.topics import topic_starts

REVIEW = (REPORTS.parent / "buses.md").read_text(encoding="utf-8")
SUBJECTS = {
    "bees": "bees hive honey queen swarm pollen nectar keeper comb wax drone colony",
    "ships": "ships harbour cargo crane anchor sailors deck hull tide berth mast rudder",
    "violins": "violins bow strings varnish maple spruce concert luthier rosin sonata pegs scroll",
    "glaciers": "glaciers ice moraine crevasse snow summit melt valley avalanche ridge frost slope",
}


def prose(subject, sentences, seed=0):
    """Paragraphs of four sentences, in the words of one subject."""
    chance, words = random.Random(f"{subject} {seed}"), SUBJECTS[subject].split()
    form = "Some of the {} had all of the {} and some {} as well as more {}.{}"
    return "".join(
        form.format(words[0], *chance.sample(words[1:], 3), "\n\n" if number % 4 == 3 else " ")
        for number in range(sentences)
    )


def subject_of(text):
    return next((subject for subject in SUBJECTS if subject in text.lower()), None)


def headings(summary):
    return [part.heading for part in summary.parts]


def lines_by_heading(summary):
    return Counter(summary.parts[line.part].heading for line in summary.sentences if line.part is not None)


def chapters(sizes, marks="##"):
    """From each heading, its number of sentences."""
    sized = zip(sizes.items(), SUBJECTS, strict=False)
    return "".join(f"{marks} {heading}\n\n{prose(subject, size)}\n\n" for (heading, size), subject in sized)


def test_a_report_goes_by_its_own_sections_in_its_own_order():
    summary = summarize(REVIEW, words=160)
    assert headings(summary) == ["Introduction", "Passengers", "Reliability", "Money", "Recommendations"]
    assert {part.kind for part in summary.parts} == {"section"}
    assert summary.sentences[0].text.startswith("This review examines why")
    assert all(summary.parts[line.part].heading in line.headings for line in summary.sentences)


@pytest.mark.parametrize("options", [{"sentences": 3}, {"words": 160, "parts": "none"}])
def test_a_short_summary_has_no_parts_and_nor_has_one_that_asks_for_none(options):
    summary = summarize(REVIEW, **options)
    assert not summary.parts
    assert {line.part for line in summary.sentences} == {None}


def test_an_unknown_value_of_parts_is_refused():
    with pytest.raises(gistree.OptionError, match="auto"):
        summarize(REVIEW, parts="sections")


def test_a_long_summary_goes_down_to_subsections():
    text = f"# Nature\n\n{chapters({'Insects': 40, 'Boats': 40}, '##')}# Music\n\n{prose('violins', 60)}"
    assert headings(summarize(text, sentences=6)) == ["Nature", "Music"]
    assert headings(summarize(text, sentences=24)) == ["Insects", "Boats", "Music"]


def test_the_length_goes_where_the_content_is():
    lines = lines_by_heading(summarize(chapters({"Hives": 80, "Docks": 4, "Music": 80}), sentences=10))
    assert lines["Docks"] < min(lines["Hives"], lines["Music"])


@pytest.mark.parametrize("heading", ["Conclusion", "Fazit", "Заключение", "结论"])
def test_a_conclusion_gains_lines_and_an_appendix_loses_them(heading):
    def lines_under(last):
        text = chapters(dict.fromkeys(["Hives", "Docks", "Music", last], 40))
        return lines_by_heading(summarize(text, sentences=28))[last]

    assert lines_under(heading) > lines_under("Mountains") > lines_under("Appendix A")


@pytest.mark.parametrize("heading", ["Abstract", "Zusammenfassung", "摘要"])
def test_a_documents_own_summary_is_used(heading):
    def summary_with(second):
        return summarize(chapters({"Hives": 24, second: 24, "Music": 24}), sentences=15)

    assert lines_by_heading(summary_with(heading))[heading] > lines_by_heading(summary_with("Docks"))["Docks"]


def test_a_changelog_goes_by_version_and_the_newest_counts_most():
    versions = ["2.1.0", "2.0.0", "1.4.2", "1.4.1"]
    text = "# Changelog\n\n" + "".join(
        f"## {version}\n\n### Added\n\n{prose(subject, 8)}### Fixed\n\n{prose(subject, 8, seed=1)}"
        for version, subject in zip(versions, SUBJECTS, strict=True)
    )
    lines = lines_by_heading(summarize(text, sentences=16))
    assert list(lines) == versions[: len(lines)]
    assert lines["2.1.0"] > max(lines[version] for version in versions[1:])


def test_a_wrapped_line_that_opens_with_a_hash_is_no_heading():
    text = (
        "Empty lines in the file are ignored. Comments are introduced with the\n# sign and end with the line."
    )
    assert "with the # sign and end" in summarize(text, ratio=1).text


def test_a_chapters_title_may_run_over_two_lines():
    text = f"Chapter 1 Keeping Bees\n\n{prose('bees', 20)}Chapter 2 Building Wooden\n\nShips\n\n"
    summary = summarize(text + prose("ships", 20), sentences=6)
    assert headings(summary) == ["Chapter 1 Keeping Bees", "Chapter 2 Building Wooden"]


@pytest.mark.parametrize(
    "matter",
    [
        "## References\n\n{}",
        "## 7. Acknowledgments\n\n{}",
        "## Competing interests\n\n{}",
        "## Literaturverzeichnis\n\n{}",
        "## 参考文献\n\n{}",
        "## Index\n\n{}",
        "## Thanks\n\nIn no order:\n\n- {}",
        "Permission is hereby granted, free of charge. {}",
        "This guide may be used under the terms of the GPL. {}",
        "Attendees: {}",
    ],
)
def test_front_and_back_matter_is_picked_only_when_asked_about(matter):
    text = chapters({"Hives": 12, "Docks": 12}) + matter.format("Ottoline counted the bees and ships twice.")
    assert "Ottoline" not in summarize(text, sentences=100).text
    assert "Ottoline" in summarize(text, query="What did Ottoline count?").text


@pytest.mark.parametrize("heading", ["Weak references", "Funding", "Index"])
def test_a_section_that_only_sounds_like_matter_is_kept(heading):
    assert heading in headings(summarize(chapters({"Hives": 12, heading: 12, "Music": 12}), sentences=9))


def pile(**articles):
    return [
        Document(prose(subject, 8, seed), id=f"{subject} {seed}")
        for subject, count in articles.items()
        for seed in range(count)
    ]


def test_every_story_has_a_line_before_any_has_a_third():
    summary = summarize(pile(bees=9, ships=3, violins=1, glaciers=1), sentences=5)
    assert {part.kind for part in summary.parts} == {"story"}
    assert sorted(lines_by_heading(summary).values()) == [1, 1, 1, 2]
    for part, lines in groupby(summary.sentences, lambda line: line.part):
        (subject,) = {subject_of(line.text) for line in lines}
        assert any(word in summary.parts[part].heading.lower() for word in SUBJECTS[subject].split())


def test_one_story_stays_whole():
    assert not summarize(gistree.read(REPORTS), words=200).parts


def test_a_story_is_headed_by_its_title():
    summary = summarize(gistree.read([REPORTS.parent / "buses.md", REPORTS / "2031-04-15-inquiry.md"]))
    assert headings(summary) == ["Review of the Anner Valley buses", "Inquiry blames missed maintenance"]


def test_a_long_file_does_not_crowd_out_short_ones():
    summary = summarize([prose("bees", 1200), prose("ships", 6), prose("violins", 6)], sentences=10)
    lines = Counter(subject_of(line.text) for line in summary.sentences)
    assert lines["bees"] > lines["ships"] >= 1
    assert lines["bees"] > lines["violins"] >= 1


def test_a_pile_too_large_to_compare_in_pairs_has_the_same_stories(monkeypatch):
    collection = collect(*pile(bees=12, ships=7, violins=1, glaciers=4))
    whole = [story.tolist() for story in stories.find_stories(collection)]
    monkeypatch.setattr(stories, "_AT_ONCE", 5)
    assert [story.tolist() for story in stories.find_stories(collection)] == whole
    assert list(map(len, whole)) == [12, 7, 4, 1]


def test_topics_start_where_the_subject_changes():
    collection = collect(prose("bees", 40) + prose("ships", 60) + prose("violins", 32))
    assert sorted(topic_starts(collection)[:3]) == pytest.approx([0, 40, 100], abs=3)


def test_long_text_without_headings_goes_by_topics():
    summary = summarize(prose("bees", 48) + prose("ships", 48) + prose("violins", 48), sentences=9)
    assert [part.kind for part in summary.parts] == ["topic"] * 3
    assert [subject_of(line.text) for line in summary.sentences] == [
        list(SUBJECTS)[line.part] for line in summary.sentences
    ]
    for heading, words in zip(headings(summary), SUBJECTS.values(), strict=False):
        assert set(heading.lower().replace(",", "").split()) & set(words.split())


@pytest.mark.parametrize("documents", [REVIEW, pile(bees=3, ships=3)], ids=["sections", "stories"])
def test_depth_expand_order_and_analyze_keep_the_parts(documents):
    whole = summarize(documents, words=200)
    part_of = {line.text: line.part for line in whole.sentences}
    for options in {"depth": 1}, {"expand": "2"}, {"order": "source"}, {"order": "rank"}:
        changed = summarize(documents, words=200, **options)
        assert changed.parts == whole.parts
        assert all(part_of.get(line.text, line.part) == line.part for line in changed.sentences)
    added = [
        line for line in summarize(documents, words=200, expand="2").sentences if line.text not in part_of
    ]
    assert {line.part for line in added} == {line.part for line in whole.sentences if line.number == "2"}
    assert set(gistree.analyze(documents).summary(words=200).parts) & set(whole.parts)
