"""One self-contained file: a page's own markup, style and script, and those that all share."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from typing import Any

from razz._base.files import FilePath, naming, replacing
from razz._display.decision import COLOURS

MOST_BYTES = 10_000_000
OPENING = (
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
    '<meta http-equiv="Content-Security-Policy" content="'
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
)


def text_of(name: str, title: str, data: dict[str, Any]) -> str:
    """The script finds `data` in DATA, and must put any user's text on the page as text."""
    style = "".join(f"--{action.name.lower()}:{colour};" for action, colour in COLOURS.items())
    style = f":root{{{style}}}\n{_part('page.css')}{_part(name + '.css')}"
    script = _part("page.js") + _part(name + ".js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    figures = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    return (
        f"{OPENING}script-src 'sha256-{digest}'\">\n"
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{html.escape(title)}</title>\n'
        f"<style>{style}</style>\n{_part(name + '.html')}"
        f'<script type="application/json" id="data">{figures}</script>\n'
        f"<script>{script}</script>\n</html>\n"
    )


def write(path: FilePath, text: str) -> None:
    with replacing(path) as file, naming(path):
        file.write(text.encode())


def _part(name: str) -> str:
    return files("razz._display.pages").joinpath(name).read_text("utf-8")
