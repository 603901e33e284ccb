"""Writes hands as PHH."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from enum import Enum
from os import fspath
from typing import Any, Literal

import tomli_w

from razz import _core
from razz._base.files import FilePath, naming, replacing
from razz._base.types import RazzError
from razz._core import Hand
from razz.history._record import Record
from razz.history._results import winnings_of
from razz.history._text import MAX_HAND
from razz.history._transcript import Step
from razz.history.phh._actions import UNASKED_SHOW, write_action
from razz.history.phh._reader import DEAD_ANTES, HOUSE_RULES

Write = Callable[[dict[str, Any]], None]
Viewer = int | Literal["dealer"] | None
# IANA's names that look like abbreviations.
# Beside our version, another program's field of such a name would be taken for ours.
_OUR_FIELDS = {DEAD_ANTES, *(f"_{name}" for name in HOUSE_RULES)}
# These are left out at their defaults.
_SELDOM_SET = {n: getattr(_core.Rules(), n) for n, *_, since in _core.RULES_FIELDS if since > 1}
_SHORT_ZONES = re.compile("CET|EET|EST|GB|GMT|HST|MET|MST|NZ|PRC|ROC|ROK|UCT|UTC|WET")


@contextmanager
def phh_writer(path: FilePath) -> Iterator[Write]:
    """Gives a function that adds one hand's fields. The file appears when the block ends."""
    single, count = fspath(path).lower().endswith(".phh"), 0

    def write(fields: dict[str, Any]) -> None:
        nonlocal count
        count += 1
        if single and count > 1:
            raise RazzError(f"a .phh file holds one hand: for more, name it {fspath(path)}s")
        text = text_of(fields if single else {str(count): fields}, f"hand {count}")
        with naming(path):
            file.write(("\n" * (count > 1) + text).encode(errors="replace"))

    with replacing(path) as file:
        yield write
        if single and not count:
            raise RazzError(f"there is no hand to write to {fspath(path)}")


def text_of(fields: dict[str, Any], name: str) -> str:
    text = tomli_w.dumps(fields, indent=2)
    if len(text) >= MAX_HAND:
        raise RazzError(f"{name} is over {MAX_HAND:,} characters, so it could not be read")
    return text


def fields_of_record(record: Record) -> dict[str, Any]:
    fields = fields_of_hand(record.replay(), record.id, record.players, record.unit)
    for seat, start in enumerate(fields["starting_stacks"]):
        if start == _in_units(_core.MAX_STACK, record.unit):
            for key in fields.keys() & {"starting_stacks", "finishing_stacks"}:
                fields[key][seat] = Decimal("inf")
    fields |= {name: value for name, value in record._details if name not in _OUR_FIELDS}
    if not any(fields["players"]):
        del fields["players"]
    # The first release put a room's abbreviation where PHH wants an IANA name.
    zone = fields.get("time_zone")
    if isinstance(zone, str) and re.fullmatch("[A-Z]+", zone) and not _SHORT_ZONES.fullmatch(zone):
        fields.setdefault("time_zone_abbreviation", fields.pop("time_zone"))
    return fields


def fields_of_hand(
    hand: Hand,
    hand_id: str | None,
    players: tuple[str, ...] | None,
    unit: Decimal = Decimal(1),
    viewer: Viewer = "dealer",
) -> dict[str, Any]:
    def money(chips: int) -> int | Decimal:
        return _in_units(chips, unit)

    if hand.waiting_for is not None and hand.waiting_for[0] == "show":
        raise RazzError("a hand cannot be written in mid-showdown: it would be read as finished")
    antes, ante_kind, stacks, steps, house_rules = _core.record_of(hand, viewer)
    fields: dict[str, Any] = {
        "variant": "FR",
        "ante_trimming_status": ante_kind == "trimmed",
        # PHH lists the antes of a heads-up hand the other way round.
        "antes": list(map(money, antes[::-1] if len(antes) == 2 else antes)),
        **{name: money(getattr(hand.rules, name)) for name in ("bring_in", "small_bet", "big_bet")},
        "starting_stacks": list(map(money, stacks)),
        "actions": [write_action(step, money) for step in _with_last_cards_together(steps)],
    }
    if (winner := _unasked_winner(hand, steps)) is not None:
        fields["actions"].append(f"p{winner + 1} {UNASKED_SHOW}")
    if hand_id is not None:
        plain = hand_id.isascii() and hand_id.isdigit() and len(hand_id) < 19
        fields["hand"] = int(hand_id) if plain and str(int(hand_id)) == hand_id else hand_id
    if players is not None:
        fields["players"] = list(players)
    if hand.is_over:
        fields["finishing_stacks"] = list(map(money, hand.stacks))
        fields["winnings"] = list(map(money, winnings_of(hand)))
        fields["_rake"] = money(hand.rake)

    fields["_razz_version"] = _core.FORMAT_VERSION
    if ante_kind == "dead":
        fields[DEAD_ANTES] = True
    if unit != 1:
        fields["_unit"] = unit
    for name in HOUSE_RULES:
        if (value := house_rules.get(name)) not in (None, _SELDOM_SET.get(name)):
            fields[f"_{name}"] = value.value if isinstance(value, Enum) else value
    return fields


def _unasked_winner(hand: Hand, steps: tuple[Step, ...]) -> int | None:
    """The one seat left after a muck, if it takes all unshown and the steps give its cards."""
    if not (hand.is_over and steps and steps[-1][0] == "muck"):
        return None
    live = [seat for seat, is_live in enumerate(hand.view(None).live) if is_live]
    own = [(kind, cards) for kind, seat, _, cards in steps if seat == live[0]]
    is_hidden = any(kind == "show" or None in cards for kind, cards in own)
    takes_all = all(pot.winners == (live[0],) for pot in hand.pots)
    return live[0] if len(live) == 1 and takes_all and not is_hidden else None


def _with_last_cards_together(steps: tuple[Step, ...]) -> list[Step]:
    """All-in hands are shown as their last cards come, but other programs want the deal whole."""
    end = max((n + 1 for n, step in enumerate(steps) if step[0] == "deal"), default=0)
    dealing = sorted(steps[:end], key=lambda step: step[0] == "show" and len(step[3]) == 7)
    return [*dealing, *steps[end:]]


def _in_units(chips: int, unit: Decimal) -> int | Decimal:
    # From text, since arithmetic would round to the caller's decimal context.
    return chips if unit == 1 else Decimal(f"{chips}e{unit.as_tuple().exponent}")
