"""Rebuild the table from traditional to simplified Chinese characters. Needs `pip install opencc`."""

from pathlib import Path

import opencc

TABLE = Path(__file__).parents[1] / "src/gistree/text/languages/data/simplified.txt"


def main() -> None:
    convert = opencc.OpenCC("t2s").convert
    pairs = {character: convert(character) for character in map(chr, range(0x4E00, 0xA000))}
    pairs = {old: new for old, new in pairs.items() if new != old and len(new) == 1}
    TABLE.write_text("".join(pairs) + "\n" + "".join(pairs.values()) + "\n", encoding="utf-8")
    print(f"{len(pairs)} characters")


if __name__ == "__main__":
    main()
