"""The example PokerStars hand, whole and in parts."""

import io

import razz
from paths import EXAMPLES

SAMPLE = EXAMPLES / "pokerstars.txt"
TEXT = SAMPLE.read_text("utf-8")
(RECORD,) = razz.read_hands(SAMPLE)
HEADER, _, BODY = TEXT.partition("\n")


def read(content, on_error=None):
    data = content if isinstance(content, bytes) else content.encode()
    return list(razz.read_hands(io.BytesIO(data), on_error))
