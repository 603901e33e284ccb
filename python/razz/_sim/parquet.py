"""Streams a row for each player in each hand to a Parquet file."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from razz import _core
from razz._base.extras import needing
from razz._base.files import FilePath, naming, replacing
from razz._sim.match import Match, Shard

with needing("parquet", "pyarrow"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_UNSEEN = 255
_SPELLINGS = np.array([f" {_core.format_cards([card])}" for card in range(52)], "S3")
_SCHEMA = pa.schema(
    [
        ("hand", pa.int64()),
        ("player", pa.int8()),
        ("name", pa.dictionary(pa.int8(), pa.string())),
        ("seat", pa.int8()),
        ("cards", pa.string()),
        ("last_street", pa.int8()),
        ("showdown", pa.bool_()),
        ("put_in", pa.int64()),
        ("result", pa.int64()),
        ("low", pa.int16()),
    ]
)


@contextmanager
def parquet_writer(path: FilePath, match: Match) -> Iterator[Callable[[Shard], None]]:
    run = {
        "version": _core.FORMAT_VERSION,
        "players": match.names,
        "rules": _core.rules_fields(match.rules),
        "stacks": match.stacks,
        "seed": match.seed,
        "duplicate": match.duplicate,
        **{name: value for name, value in match.study.items() if value is not None},
    }
    schema = _SCHEMA.with_metadata({"razz": json.dumps(run)})

    def write(shard: Shard) -> None:
        table = pa.Table.from_pydict(_columns(shard), schema)
        with naming(path):
            writer.write_table(table)

    with replacing(path) as file:
        with naming(path):
            writer = pq.ParquetWriter(
                file,
                schema,
                use_dictionary=[name for name in schema.names if name not in ("hand", "cards")],
                column_encoding={"hand": "DELTA_BINARY_PACKED"},
                compression="zstd",
            )
        try:
            yield write
        except BaseException:
            with suppress(OSError):
                writer.close()
            raise
        with naming(path):
            writer.close()


def _columns(shard: Shard) -> dict[str, Any]:
    result, rows = shard.result, shard.kept.reshape(-1)
    seats = len(result.players)
    names = list(dict.fromkeys(result.players))
    name_numbers = np.array([names.index(name) for name in result.players], np.int8)
    return {
        "hand": np.repeat(np.arange(result.hands, dtype=np.int64) + result.first_hand, seats),
        "player": np.tile(np.arange(seats, dtype=np.int8), result.hands),
        "name": pa.DictionaryArray.from_arrays(np.tile(name_numbers, result.hands), names),
        "seat": rows["seat"].astype(np.int8),
        "cards": _spelled(rows["cards"]),
        "last_street": rows["last_street"].astype(np.int8),
        **{name: np.ascontiguousarray(rows[name]) for name in ("showdown", "put_in", "result")},
        "low": pa.array(rows["low"].astype(np.int16), mask=rows["low"] == 0),
    }


def _spelled(cards: NDArray[np.uint8]) -> Any:
    """As "As 2d 3c", without making a Python string for each row."""
    dealt = cards != _UNSEEN
    wanted = np.repeat(dealt, 3, axis=1)
    wanted[:, 0] = False  # the space before the first card
    letters = _SPELLINGS.take(cards, mode="clip").view(np.uint8)[wanted]
    ends = np.zeros(len(cards) + 1, np.int32)
    np.cumsum(3 * dealt.sum(axis=1) - 1, out=ends[1:])
    return pa.StringArray.from_buffers(len(cards), pa.py_buffer(ends), pa.py_buffer(letters))
