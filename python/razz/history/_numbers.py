"""Numbers for hands and tournaments, as trackers store them: in 63 bits."""

from hashlib import blake2b

from razz.history._record import Record


def number_of(record: Record) -> int | None:
    """None if its id is no number. One that is too long, as Winamax's may be, gets a stand-in."""
    digits = record.id.replace("-", "")
    if not (record._has_own_id and digits.isascii() and digits.isdigit()):
        return None
    return int(digits) if len(digits) < 20 and int(digits) < 2**63 else number_for(digits, 18)


def number_for(text: str, digits: int) -> int:
    """The same for the same text, and seldom for another."""
    digest = int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=12).digest())
    least = int(10 ** (digits - 1))
    return least + digest % (9 * least)
