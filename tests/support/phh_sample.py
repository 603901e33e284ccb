"""The example PHH file, and a hand of another game."""

import razz
from paths import EXAMPLES

SAMPLE = EXAMPLES / "side-pot.phh"
TEXT = SAMPLE.read_text(encoding="utf-8")
(RECORD,) = razz.read_hands(SAMPLE)
HOLDEM = "variant = 'NT'\nactions = []\n"
