"""JSON on one line."""

import json

from gistree.printable import CONTROL


def json_text(data: object) -> str:
    """Readable in any script, yet safe on a terminal, since every control character is escaped."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(data, ensure_ascii=False))
