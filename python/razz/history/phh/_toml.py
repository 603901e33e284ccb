"""Cuts a PHH or PHHS file into one TOML table a hand, so that a damaged hand spoils no other."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from razz._base.types import HistoryError
from razz.history._text import MAX_HAND, UNREADABLE, fault_in

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_HEADER = re.compile(rf"""\s*+\[\[?[ \t]*+({_KEY})[ \t]*+\]\]?[ \t]*+(?:#.*)?""")
_VARIANT = re.compile(r"\s*+variant\s*+=")
# The parser's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY}[ \t]*+){{32}}")
_STRING = re.compile(r""""(?:[^"\\]|\\.)*+(?:"|$)|'[^']*+(?:'|$)""")
_SLIPS = (
    ("[\u2018\u2019\u201c\u201d]", "use straight quotes, not curly ones"),
    ("[\xa0\u2000-\u200b\u202f\u3000]", "it has a special space; retype the spaces"),
    (r"^\{\\rtf", "save the file as plain text, not RTF"),
    (r"\b(?:True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    ("[$\u20ac\u00a3]", "write amounts with no currency sign"),
    (r"=\s*+0\d", "write numbers with no leading zero"),
    (r"=\s*+\d++,\d", "write numbers with no separators, and a point for decimals"),
    (r"=\s*+[^\W\d]", "put text in quotes"),
    (r"""^\s*+["'][^=]*+$""", "is a comma missing before it?"),
)
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


@dataclass
class Table:
    """The lines of one hand. `name` is None for those above the first header."""

    path: str
    first_line: int
    name: str | None = None
    lines: list[str] = field(default_factory=list)
    size: int = 0

    def is_blank(self) -> bool:
        return self.size <= MAX_HAND and all(line.lstrip()[:1] in ("", "#") for line in self.lines)

    def error(self, cause: str, offset: int = 0) -> HistoryError:
        return HistoryError(cause, self.path, self.first_line + offset)

    def offset_of(self, key: str) -> int | None:
        """How many lines down a key is set."""
        sets_key = re.compile(rf"""\s*+["']?{key}["']?\s*+=""")
        return next((i for i, line in enumerate(self.lines) if sets_key.match(line)), None)

    def parse(self) -> dict[str, Any]:
        if self.size > MAX_HAND:
            raise self.error(f"a hand is over {MAX_HAND:,} characters")
        text = "\n".join(self.lines)
        for offset, line in enumerate(self.lines if UNREADABLE.search(text) else ()):
            if cause := fault_in(line, self.first_line + offset):
                raise self.error(cause, offset)
        try:
            if _DEEP_KEY.search(text) and any(map(_has_a_deep_key, self.lines)):
                raise RecursionError
            fields = tomllib.loads(text, parse_float=Decimal)
        except RecursionError:
            raise self.error("the TOML is nested too deeply") from None
        except tomllib.TOMLDecodeError as error:
            place = _PLACE.search(str(error))
            if place and place[1]:
                offset = int(place[1]) - 1
                line, reason = self.lines[offset], _PLACE.sub("", str(error))[:100]
                cause = f"not valid TOML ({reason}) in {line.strip()[:60]!r}{_advice(line)}"
                raise self.error(cause, offset) from None
            cause = "not valid TOML: the hand is cut off, or a quote or bracket is left open"
            raise self.error(cause, len(self.lines) - 1) from None
        except (ValueError, ArithmeticError):
            raise self.error("a number has too many digits") from None
        if self.name is None:
            return fields
        body = next(iter(fields.values()))
        table: dict[str, Any] = body[0] if isinstance(body, list) else body  # from [[hand]]
        return table


def split_tables(path: str, lines: Iterable[str]) -> Iterator[Table]:
    """Lines are cut without following TOML's strings and arrays, as one left open would swallow
    every later hand. So only the kind of header that the file starts with counts as one."""
    table = Table(path, 1)
    named_tables = has_variant = own_table = False
    for number, line in enumerate(lines, 1):
        following = None
        if header := _HEADER.fullmatch(line):
            name = header[1].strip("'\"")
            first = table.name is None and not has_variant
            named_tables = named_tables or (first and not name.isdigit())
            if name.startswith("_"):
                own_table = True
            elif name.isdigit() or named_tables:
                following = Table(path, number, name)
        elif has_variant and not own_table and _VARIANT.match(line):
            following = Table(path, number)  # two .phh files joined end to end
        if following:
            if not table.is_blank():
                yield table
            table, has_variant, own_table = following, False, False
        has_variant = has_variant or bool(_VARIANT.match(line))
        table.size += len(line) + 1
        if table.size <= MAX_HAND:
            # A hand copied from a forum or a chat comes inside a code fence.
            table.lines.append("" if line.startswith("```") else line)
    if not table.is_blank():
        yield table


def _has_a_deep_key(line: str) -> bool:
    """Dots inside a name's quotes are no key."""
    # On a line that ends a multi-line string, it is not plain what is inside the quotes.
    plain = '"""' not in line and "'''" not in line
    return _DEEP_KEY.search(_STRING.sub("k", line) if plain else line) is not None


def _advice(line: str) -> str:
    return next((f"; {advice}" for slip, advice in _SLIPS if re.search(slip, line)), "")
