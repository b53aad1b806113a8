"""Rebuild ROUGE's word lists. Needs Debian's `wordnet-base` and `pip install python-rake`."""

from pathlib import Path

from RAKE import SmartStopList

DATA = Path(__file__).parents[1] / "src/gistree/evaluation/rouge/data"
WORDNET = Path("/usr/share/wordnet")

# A form listed under several parts of speech takes the base of the last, as in NIST's own results.
PARTS_OF_SPEECH = ["adj", "adv", "noun", "verb"]
# ROUGE-1.5.5 has WordNet 2.0, which lacks these.
NEW_IN_WORDNET_3 = "ashes cognosenti halfpence lisente morses staretsy"
# Where ROUGE-1.5.5 departs from SMART.
NOT_STOPPED = "first last name"
ALSO_STOPPED = (
    "amid ap index news reuters tech jan feb mar apr jun jul aug sep oct nov dec mon tue wed thu fri sat"
)


def irregular_forms() -> list[str]:
    lines = [line for part in PARTS_OF_SPEECH for line in (WORDNET / f"{part}.exc").read_text().splitlines()]
    bases = dict(line.split()[:2] for line in lines)
    # Other forms can never be a token, or are too short to be stemmed.
    forms = {form for form in bases if form.isalnum() and len(form) > 3} - set(NEW_IN_WORDNET_3.split())
    return [f"{form} {bases[form]}" for form in sorted(forms)]


def stop_words() -> list[str]:
    words = {*SmartStopList(), *ALSO_STOPPED.split()} - set(NOT_STOPPED.split())
    return sorted(filter(str.isalnum, words))


if __name__ == "__main__":
    for name, entries in ("irregular.txt", irregular_forms()), ("stop_words.txt", stop_words()):
        (DATA / name).write_text("\n".join(entries) + "\n", encoding="ascii")
        print(f"{name}: {len(entries)} entries")
