"""Strategy files, written and taken apart as the manual describes them."""

import json
import struct
import zlib

import numpy as np

import razz

SIGNATURE = b"\x89razz strategy\r\n"
CHARTS = 135_335
CHARTS_OF_VERSION_2 = 156_635
# The first charts go by street, with so many for each, and one of them applies heads-up.
FIRST_CHARTS_A_STREET = 250
# One of these applies on fifth street. Their first eight buckets hold no card that the rival needs.
FIFTH_STREET_BY_BLOCKERS = slice(114_980, 115_140)


def sealed(contents, signature=SIGNATURE, version=1):
    whole = signature + struct.pack("<IQ", version, len(contents)) + contents
    return whole + struct.pack("<I", zlib.crc32(whole))


def contents_of(file):
    return file[len(SIGNATURE) + 12 : -4]


def heading(*, tables=0b10, counter=0, deals=1, accuracy=0.0, rules=None):
    fields = razz._core.rules_fields(rules or razz.Rules())
    text = json.dumps({"version": 5, "rules": fields}, separators=(",", ":")).encode()
    return struct.pack(f"<Q{len(text)}sBBqQd", len(text), text, tables, counter, deals, 0, accuracy)


def file_of(leans, **options):
    """`leans` is int8[CHARTS, 32, 2]: by chart and bucket, to fold and to raise."""
    used = leans.any(axis=(1, 2))
    bits = np.packbits(used, bitorder="little").tobytes()
    return sealed(heading(**options) + bits + leans[used].tobytes())


def loaded(folder, file):
    (folder / "made.strategy").write_bytes(file)
    return razz.Strategy.load(folder / "made.strategy")


def folder_from(folder, street):
    """Never bets. It calls until this street, and from there folds to any bet."""
    leans = np.zeros((CHARTS, 32, 2), np.int8)
    leans[: 5 * FIRST_CHARTS_A_STREET] = -127
    leans[(street - 3) * FIRST_CHARTS_A_STREET : 5 * FIRST_CHARTS_A_STREET, :, 0] = 127
    return loaded(folder, file_of(leans))
