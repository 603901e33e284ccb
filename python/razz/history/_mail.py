"""Histories that were saved inside an e-mail."""

import email
import re
from collections.abc import Iterator
from email.message import Message
from typing import NamedTuple

from razz._base.types import HistoryError
from razz.history._text import as_bytes

NEEDS_DECODING = re.compile(
    r"content-(?:transfer-encoding: *(?:quoted-printable|base64)\s*$|type: *multipart/)", re.I
)
_MIME_HEADER = re.compile(r"^content-(?:type|transfer-encoding):.*(?:\n[ \t].*)*", re.I | re.M)
_MULTIPART = re.compile(r"^content-type:\s*(?:multipart|message)/", re.I | re.M)
_NEXT_IN_A_MAILBOX = re.compile(r"\n\n(?=From .*\n[\w-]+: )")
# The parser's time grows with the square of each.
_MOST_NESTED = 20
_LONGEST_HEADER = 10_000


class Part(NamedTuple):
    body: bytes
    is_a_copy: bool  # an alternative to an earlier part, such as the same text in HTML
    is_attached: bool = False


def parts_of(lines: list[str], path: str, encoding: str) -> Iterator[Part]:
    """Every stretch of the text, decoded where it needs to be."""
    for text in _NEXT_IN_A_MAILBOX.split("\n".join(map(str.rstrip, lines))):
        headers = list(_MIME_HEADER.finditer(text))
        if len(_MULTIPART.findall(text)) > _MOST_NESTED:
            raise HistoryError(f"an e-mail has over {_MOST_NESTED} parts made of parts", path, 1)
        if any(len(header[0]) > _LONGEST_HEADER for header in headers):
            raise HistoryError(
                f"an e-mail's header is over {_LONGEST_HEADER:,} characters", path, 1
            )
        # The headers before these, such as the sender, play no part in decoding.
        start = headers[0].start() if headers else len(text)
        message = email.message_from_bytes(as_bytes(text[start:], encoding))
        before = as_bytes(text[:start], encoding)
        parts = Part(before, is_a_copy=False), *_bodies(message, is_a_copy=False)
        yield from (part for part in parts if part.body.strip())


def _bodies(message: Message, *, is_a_copy: bool) -> Iterator[Part]:
    parts = message.get_payload()
    if not isinstance(parts, list):
        if isinstance(body := message.get_payload(decode=True), bytes):
            yield Part(body, is_a_copy, message.get_content_disposition() == "attachment")
        if str(message["content-transfer-encoding"]).lower() == "base64":
            del message["content-transfer-encoding"]  # for any plain text that was joined on
            yield from _bodies(message, is_a_copy=is_a_copy)
        return
    yield Part((message.preamble or "").encode(errors="surrogateescape"), is_a_copy)
    for place, part in enumerate(parts):
        if isinstance(part, Message):
            repeats = place > 0 and message.get_content_subtype() == "alternative"
            yield from _bodies(part, is_a_copy=is_a_copy or repeats)
    yield Part((message.epilogue or "").encode(errors="surrogateescape"), is_a_copy)
