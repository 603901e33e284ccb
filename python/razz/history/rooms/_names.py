"""Names that cannot pass for any part of a room's text, which has no way to escape one."""

import re
from collections.abc import Iterable

_LONGEST = 90
# Invisible, but part of the spelling in several scripts.
_JOINERS = "\u200c\u200d"
# What marks off the parts of a line.
_MARKS = ':*|"'
# Every line form and notice has one of these, and a space.
_WORDS = frozenset(
    [
        "allowed",
        "ante",
        "bet",
        "bets",
        "betting",
        "blind",
        "board",
        "bounty",
        "brings",
        "button",
        "calls",
        "cancelled",
        "checks",
        "chips",
        "collected",
        "connected",
        "dealt",
        "disconnected",
        "finished",
        "folded",
        "folds",
        "game",
        "hand",
        "joins",
        "leaves",
        "mucked",
        "mucks",
        "pokerstars",
        "posts",
        "pot",
        "raises",
        "rake",
        "removed",
        "returned",
        "said",
        "seat",
        "show",
        "showed",
        "shows",
        "sits",
        "sitting",
        "table",
        "timed",
        "tournament",
        "uncalled",
        "wins",
        "won",
    ]
)
_LIKE_CARDS = re.compile(r"\[ ?(?:(?:10|[2-9AKQJTX?])[cdhsX?]?[ ,]?)*\]", re.IGNORECASE)


def safe_names(names: Iterable[str]) -> list[str]:
    """Each as it is, or else with _ for what could mislead a reader. No two are the same."""
    safe: list[str] = []
    for number, name in enumerate(names, 1):
        text = _safe(name) or f"Player{number}"
        while text in safe:
            text += "_"
        safe.append(text)
    return safe


def _safe(name: str) -> str:
    spaced = " ".join(name.split())[:_LONGEST].rstrip()
    text = "".join(
        c if (c.isprintable() or c in _JOINERS) and c not in _MARKS else "_" for c in spaced
    )
    if _WORDS.intersection(re.findall("[a-z]+", text.lower())):
        text = text.replace(" ", "_")
    return _LIKE_CARDS.sub(lambda cards: f"_{cards[0][1:-1]}_", text)
