"""Replay hand histories, checking them against the rules and their recorded results."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack

from razz import RazzError, Record
from razz._base.files import naming, replacing
from razz.cli import _written_files
from razz.cli._odds import equities
from razz.cli._output import complain
from razz.cli._reading import Reading, add_files, repeats_in_words, telling_warnings
from razz.cli._recorded_spot import plain_id
from razz.cli._streets import print_hand
from razz.cli._summary import Summary
from razz.history._record import Skipped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_files(parser)
    about = "only the hand with this number; repeat it for more"
    add("--hand", action="append", metavar="ID", help=about)
    either = parser.add_mutually_exclusive_group().add_argument
    either("--equity", action="store_true", help="add each street's equities, and pot odds")
    either("--summary", action="store_true", help="print each player's results, and not the hands")
    about = "convert the hands to PokerStars text (.txt) or to .phhs, or one to .phh"
    add("--out", metavar="FILE", help=about)
    about = "for .txt: write only the cards that this player saw (default: all that are known)"
    add("--viewer", metavar="NAME", help=about)
    _written_files.add_force(parser)


@telling_warnings()
def run(arguments: argparse.Namespace) -> int:
    reading = Reading(arguments.files, arguments.encoding, "replay")
    records, seen = reading.records(), reading.seen
    if arguments.hand:
        records = _picked(records, arguments.hand, seen)
    as_text = arguments.out is not None and arguments.out.lower().endswith(".txt")
    if arguments.viewer is not None and not as_text:
        raise RazzError("--viewer goes with --out FILE.txt")
    if arguments.out is not None:
        _check_name(arguments.out)
        _written_files.Outputs(arguments, _written_files.precious(arguments.out)).check(
            reading.paths
        )
        if as_text:
            records = _written_as_text(records, arguments.out, arguments.viewer, seen)
        else:
            records = _written(records, arguments.out)

    summary = Summary()
    for record in records:
        if arguments.summary:
            summary.add(record)
        elif arguments.json:
            _print_json(record, arguments.equity)
        elif arguments.out is None or arguments.equity:
            print_hand(record, arguments.equity)

    if arguments.summary and seen["hands"]:
        summary.print(as_json=arguments.json)
    if not arguments.json and seen["hands"]:
        done = "replayed" if arguments.out is None else "written"
        print(reading.counts(done, *repeats_in_words(summary.repeats.count)))
    elif seen["hands"] and seen[Skipped.OTHER_FILE]:
        complain(f"{Skipped.OTHER_FILE.counted(seen[Skipped.OTHER_FILE])} skipped")
    return reading.status()


def _picked(
    records: Iterator[Record], hands: list[str], seen: Counter[str | Skipped]
) -> Iterator[Record]:
    wanted = dict.fromkeys(map(plain_id, hands), False)
    for record in records:
        if plain_id(record.id) in wanted:
            wanted[plain_id(record.id)] = True
            yield record
        else:
            seen["hands"] -= 1
    if missing := [repr(hand) for hand, is_found in wanted.items() if not is_found]:
        raise RazzError(f"there is no hand {' or '.join(missing)} among those read")


def _check_name(out: str) -> None:
    if not out.lower().endswith((".phh", ".phhs", ".txt")):
        raise RazzError(
            f"cannot write to {out!r}: end the name with .phhs, or .phh for one hand, or .txt for "
            "PokerStars text"
        )


def _written(records: Iterator[Record], out: str) -> Iterator[Record]:
    from razz.history.phh._writer import fields_of_record, phh_writer

    with ExitStack() as stack:
        write = None  # with no hands, any old file stays
        for record in records:
            write = write or stack.enter_context(phh_writer(out))
            write(fields_of_record(record))
            yield record


def _written_as_text(
    records: Iterator[Record], out: str, viewer: str | None, seen: Counter[str | Skipped]
) -> Iterator[Record]:
    from razz.history._export import record_as_pokerstars

    with ExitStack() as stack:
        file, has_played = None, viewer is None
        for number, record in enumerate(records, 1):
            try:
                text = record_as_pokerstars(record, viewer, number)
            except (RazzError, TypeError) as error:
                seen.update({"hands": -1, "unfit": 1})
                complain(f"hand {record.id} is left out: {error}")
                continue
            has_played = has_played or viewer in record.players
            file = file or stack.enter_context(replacing(out))
            with naming(out):
                file.write(text.encode())
            yield record
        if file and not has_played:
            raise RazzError(f"nobody in these hands is called {viewer!r}, so {out} is not written")


def _print_json(record: Record, with_equity: bool) -> None:
    hand = record.replay()
    fields: dict[str, object] = {
        "id": record.id,
        "players": record.players,
        "payoffs": hand.payoffs,
        "rake": hand.rake,
        "unit": f"{record.unit:f}",
    }
    if with_equity:
        fields["streets"] = [street._asdict() for street in equities(record, hand)]
    print(json.dumps(fields))
