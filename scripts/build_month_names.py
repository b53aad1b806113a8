"""Rebuild the table of month names from Unicode's CLDR. Needs `pip install babel`."""

from pathlib import Path

from babel import localedata
from babel.dates import get_month_names

from gistree.text.languages import NAMES

TABLE = Path(__file__).parents[1] / "src/gistree/text/languages/data/months.txt"
# Regions that have other names than the rest of their language.
REGIONS = {"ar": ["ar_SY", "ar_MA"], "de": ["de_AT"], "sr": ["sr_Latn"], "tl": ["fil"]}
# These have patterns of their own, or number their months.
LEFT_OUT = {"en", "zh", "ja", "ko"}


def main() -> None:
    rows = []
    for code in sorted(NAMES.keys() - LEFT_OUT):
        locales = filter(localedata.exists, [code, *REGIONS.get(code, [])])
        lists = [get_month_names("wide", use, each) for each in locales for use in ("format", "stand-alone")]
        months = ["/".join(sorted({names[month].lower() for names in lists})) for month in range(1, 13)]
        if lists:
            rows.append("\t".join([code, *months]))
    TABLE.write_text("\n".join(rows) + "\n", encoding="utf-8")
    print(f"{len(rows)} languages")


if __name__ == "__main__":
    main()
