"""The static files and a view, as one HTML text that needs nothing else."""

import base64
import hashlib
import json
from importlib.resources import files
from string import Template
from typing import Any

# The scripts share one scope.
_SCRIPTS = ("elements", "state", "outline", "markdown", "source", "strips", "concepts", "main")
_STYLES = ("page", "outline", "panels")
_LIVE_SCRIPTS, _LIVE_STYLES = ("inputs", "live"), ("live",)


def page(view: dict[str, Any] | None, *, live: bool) -> str:
    """A `live` page also has the form that asks the server for other views."""
    script = "\n".join(_static(f"{name}.js") for name in _SCRIPTS + _LIVE_SCRIPTS * live)
    style = "\n".join(_static(f"{name}.css") for name in _STYLES + _LIVE_STYLES * live)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        f"""connect-src '{"self" if live else "none"}'; base-uri 'none'; form-action 'none'"""
    )
    # With no "<" in it, no text of a document can end the element that holds it.
    data = json.dumps(view, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return Template(_static("page.html")).substitute(
        policy=policy, style=style, form=_static("form.html") if live else "", view=data, script=script
    )


def _static(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
