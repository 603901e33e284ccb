"""What rooms write."""

import io
import json
import quopri
import random
import warnings
from collections import Counter
from decimal import Decimal
from email.message import EmailMessage
from itertools import islice

import pytest

import razz
from razz import HistoryError
from razz.history.rooms._lines import restored
from razz.history.rooms._split import split_hands
from room_sample import BODY, HEADER, RECORD, SAMPLE, TEXT, read
from room_writer import NAMES, ROOMS, room_hands, written

HOLDEM = """PokerStars Hand #7:  HORSE (Hold'em Limit, $1/$2 USD) - 2024/03/09 21:00:00 ET
*** HOLE CARDS ***
*** SUMMARY ***
"""


# test_history_files.py sees to that warning.
pytestmark = pytest.mark.filterwarnings("ignore:.* is read as Windows-1252")


def results(path):
    return [
        {
            "id": r.id,
            "players": [*r.players],
            "payoffs": [*r.replay().payoffs],
            "rake": r.replay().rake,
        }
        for r in razz.read_hands(path)
    ]


def test_real_hands_reach_their_results_before_and_after_conversion(real_hands, tmp_path):
    expected = json.loads((real_hands / "expected.json").read_text())
    assert sum(map(len, expected.values())) == len(results(real_hands)) == 42
    for name, hands in expected.items():
        assert results(real_hands / name) == hands
        razz.write_hands(tmp_path / "all.phhs", razz.read_hands(real_hands / name))
        assert results(tmp_path / "all.phhs") == hands
        before, after = map(razz.read_hands, (real_hands / name, tmp_path / "all.phhs"))
        for one, other in zip(before, after, strict=True):
            assert (one.unit, one.replay().events) == (other.unit, other.replay().events)


def test_the_sample():
    hand = RECORD.replay()
    assert (RECORD.id, RECORD.players) == ("1001", ("Zoë", "Ann", "Ann folds [x]"))
    assert (RECORD.unit, hand.payoffs, hand.rake) == (Decimal("0.01"), (305, -25, -310), 30)
    assert (hand.stacks[0], hand.rules.bring_in) == (102_355, 15)
    # The summary gives the mucked cards, but the table never saw them.
    assert razz.format_cards(hand.view(2).hole) == "Ah 8c Qd"
    assert razz.parse_cards("Ah")[0] not in {c for e in hand.view(0).events for c in e.cards}


@pytest.mark.parametrize("sign", ["", "$", "€", "£"])
@pytest.mark.parametrize("room", ROOMS)
def test_random_hands_in_each_rooms_words(room, sign, tmp_path):
    hands = list(islice(room_hands(room + sign), 200))
    records = read("".join(written(room, *hand, number, sign) for number, hand in enumerate(hands)))
    razz.write_hands(tmp_path / "all.phhs", records)
    met = Counter()
    for (hand, stacks), *both in zip(
        hands, records, razz.read_hands(tmp_path / "all.phhs"), strict=True
    ):
        for record in both:
            found = record.replay()
            assert (found.payoffs, found.rake, found.pot) == (hand.payoffs, hand.rake, hand.pot)
            assert record.players == tuple(NAMES[: len(stacks)])
            assert record.unit == Decimal("0.01" if sign else 1)
        split = any(len(pot.winners) > 1 for pot in hand.pots)
        met.update(
            side=len(hand.pots) > 1, split=split, shared=hand.view(None).community is not None
        )
    assert min(met.values()) > 0, met


EMAIL = (
    "From: support@example.com\nSubject: Your hands\n\nTranscript:\n*********** # 1 **********\n"
)
FORMS = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 unmarked": TEXT.encode("utf-16-le"),
    "Windows-1252 with euros": TEXT.replace("$", "€").encode("cp1252"),
    "pounds": TEXT.replace("$", "£"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "CR CR LF": TEXT.replace("\n", "\r\r\n"),
    "blank lines and spaces": "\n\n" + TEXT.replace("\n", " \t\n\n  "),
    "an e-mail": f"{EMAIL}{TEXT}\nRegards,\nSupport\n",
    "decimal commas": TEXT.replace("1,020.50", "1.020,50")
    .replace(".", ",")
    .replace("1,020", "1.020"),
    "spaced thousands": TEXT.replace("1,020", "1\u00a0020"),
    "between other games": HOLDEM + TEXT + HOLDEM,
    "a bounty": TEXT.replace("$12 in chips", "$12 in chips, $5.25 bounty"),
    "no uncalled line to need": TEXT.replace("Ann: folds\n", "Ann: folds\nAnn leaves the table\n"),
    "chat that quotes a header": TEXT.replace("Zoë: folds", HEADER),
    "a cancelled hand first": f"{HEADER}\nHand cancelled\n*** SUMMARY ***\n{TEXT}",
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_read_the_same(form):
    assert read(FORMS[form]) == [RECORD]


def test_files_joined_with_no_line_end_between():
    assert read(TEXT.rstrip() + TEXT) == [RECORD] * 2


TAIL = " - 2024/03/09 21:05:10 ET"
TILT = "Full Tilt Poker Game #1001: "
WINAMAX = 'Winamax Poker - Tournament "Razz" buyIn: 4.50€ + 0.50€ level: 1 - HandId: #1001 - '


@pytest.mark.parametrize(
    ("header", "is_razz"),
    [
        ("PokerStars Game #1001:  Razz Limit ($0.50/$1)" + TAIL, True),
        ("PokerStars Zoom Hand #1001:  Razz Limit ($0.50/$1.00 USD)" + TAIL, True),
        ("POKERSTARS GAME #1001:  RAZZ LIMIT ($0.50/$1)" + TAIL, True),
        (
            "PokerStars Hand #1001: Tournament #5, $1+$0.10 USD Razz Limit - Level I (0.5/1)"
            + TAIL,
            True,
        ),
        ("PokerStars Home Game Hand #1001: {(1/2)} 8-Game (Razz Limit, $0.50/$1)" + TAIL, True),
        ("PokerStars Home Game Hand #1001: {Razz Club} 7 Card Stud Limit ($0.50/$1)" + TAIL, False),
        ("PokerStars Hand #1001:  2-7 Razz Limit ($0.50/$1)" + TAIL, False),
        (TILT + "Table Razz - $0.50/$1 Ante $0.10 - Limit Stud Hi" + TAIL, False),
        (TILT + "Table One - $0.50/$1 Ante $0.10 - Limit 2-7 Razz" + TAIL, False),
        (WINAMAX + "7 stud fixed limit (10/50/100)" + TAIL, False),
    ],
)
def test_headers(header, is_razz):
    assert read(f"{header}\n{BODY}{TEXT}") == [RECORD] * (1 + is_razz)


SHORT = """\
Full Tilt Poker Game #9: $5 + $0.50 Sit & Go (1), Table 1 - 1K/2K Ante 200 - \
Limit Razz - 1:00:00 ET
Seat 1: A ({})
Seat 2: B (9,000)
A antes 200
B antes 200
*** 3RD STREET ***
Dealt to A [{}]
Dealt to B [As 2s] [9s]
{}
*** 4TH STREET ***
Dealt to A [4c]
Dealt to B [3s]
*** 5TH STREET ***
Dealt to A [5c]
Dealt to B [4s]
*** 6TH STREET ***
Dealt to A [6c]
Dealt to B [5s]
*** 7TH STREET ***
*** SHOW DOWN ***
B shows [As 2s 3s 4s 5s] 5,4,3,2,A
A mucks
B wins the pot ({pot}) with 5,4,3,2,A
*** SUMMARY ***
Total pot {pot} | Rake 0
"""


@pytest.mark.parametrize(
    ("stack", "up", "betting"),
    [
        (200, "2c", "B brings in for 300\nUncalled bet of 300 returned to B"),
        (250, "Kc", "A brings in for 50, and is all in\nB calls 50"),
        (
            250,
            "Kc",
            "A brings in for 50, and is all in\nB calls 300\nUncalled bet of 250 returned to B",
        ),
        (250, "2c", "B bets 1,000\nA calls 50, and is all in\nUncalled bet of 950 returned to B"),
        (201, "2c", "B bets 1,000\nA calls 1, and is all in\nUncalled bet of 999 returned to B"),
        (600, "2c", "B brings in for 1,000\nA calls 400, and is all in"),
        (600, "2c", "B completes it to 400\nA calls 400, and is all in"),
    ],
)
def test_how_rooms_treat_a_short_stack(stack, up, betting, tmp_path):
    (record,) = read(SHORT.format(stack, up, betting, pot=2 * stack))
    razz.write_hands(tmp_path / "one.phh", record)
    for each in (record, *razz.read_hands(tmp_path / "one.phh")):
        assert (each.unit, each.replay().payoffs) == (1, (-stack, stack))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("to Ann [Qh]", "to Ann [Ac]", "Ac is repeated"),
        ("[5c] [9d]", "[5h] [9d]", "not the cards that 'Ann folds"),
        ("Zoë: bets $0.50", "Zoë: bets $1", "wrong bet size.*0.50, not 1.00"),
        ("Zoë: calls $1", "Zoë: calls $0.90", "wrong amount: 'Zoë' must put in 1.00, not 0.90"),
        ("Zoë: calls $1", "Zoë: checks", "must put in 1.00"),
        ("Zoë: calls $1", "Zoë: calls $1.0x", "cannot read the action"),
        ("Zoë: calls $1", "Zoë: calls $1.00.0", "cannot read the amount"),
        ("Zoë: calls $0.50", "Ann: calls $0.35", "'Ann' acts out of turn: 'Zoë' is to act"),
        ("Ann: brings in", "Zoë: brings in", "out of turn"),
        ("Ann: folds", "Idle: folds", "was not dealt in"),
        ("*** 5th", "*** 6th", "out of order"),
        ("Rake $0.30", "Rake $0.25", "stated rake is 0.25"),
        ("pot $6.45", "pot $6.55", "total pot is not"),
        ("Seat 2: Ann ($12", "Seat 2: Zoë ($12", "listed twice"),
        ("mucked [Ah 8c 5c", "mucked [Ah 8c 5d", "not the cards"),
        ("$0.50/$1.00", "$0.50", "header is cut off"),
    ],
)
def test_a_damaged_hand_is_reported_at_its_line_and_spoils_no_other(old, new, message):
    assert TEXT.count(old) == 1
    errors, lines = [], TEXT.count("\n")
    assert read(TEXT + TEXT.replace(old, new) + TEXT, errors.append) == [RECORD] * 2
    assert [error.line for error in errors] == [lines + TEXT[: TEXT.index(old)].count("\n") + 1]
    with pytest.raises(HistoryError, match=message):
        read(TEXT.replace(old, new))


def test_the_pot_may_not_go_to_the_worse_hand():
    text = TEXT.replace("mucks hand", "shows [Ah 8c 5c 9d 3s Js Qd]")
    assert read(text)[0].replay().payoffs == RECORD.replay().payoffs
    with pytest.raises(HistoryError, match="'Zoë' finishes with .* by the rules"):
        read(text.replace("Zoë collected", "Ann folds [x] collected"))


def test_a_hand_cut_off_at_either_end_is_reported():
    lines = TEXT.splitlines(keepends=True)
    total = next(index for index, line in enumerate(lines) if line.startswith("Total"))
    for cut in range(1, total + 1):
        for before in ("", TEXT):
            for part in (lines[:cut], lines[cut:] if cut < total else lines[1:]):
                errors = []
                found = read(before + "".join(part) + TEXT, errors.append)
                assert (found, len(errors)) == ([RECORD] * (1 + bool(before)), 1)


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize(("typed", "pasted"), [(" ", "\u00a0"), (" - ", " \u2013 ")])
def test_a_hand_pasted_through_a_word_processor(room, typed, pasted):
    hand, stacks = next(room_hands(room))
    text = written(room, hand, stacks, 1, "$")
    (record,) = read(text.replace(typed, pasted))
    assert (record, record.replay().payoffs) == (*read(text), hand.payoffs)


def test_limits():
    errors = []
    assert read(TEXT.replace("\nZoë: checks", "\nchat" * 60_000) + TEXT, errors.append) == [RECORD]
    assert read(TEXT + "letter\n" * 60_000 + TEXT) == [RECORD] * 2
    assert read(TEXT + TEXT + "x" * 300_000, errors.append) == [RECORD] * 2
    assert ["over 262,144 characters" in str(error) for error in errors] == [True] * 2


def test_long_lines_are_not_held_by_the_hundred():
    assert max(map(len, restored(iter(["x" * 200_000] * 50)))) == 200_000


def test_hands_before_a_failing_disk_are_kept():
    def lines():
        yield from (TEXT * 2).splitlines()
        raise OSError(5, "Input/output error")

    hands = split_hands(lines())
    assert next(hands).lines[0] == HEADER.strip()
    with pytest.raises(OSError, match="Input/output"):
        list(hands)


@pytest.mark.parametrize("room", ROOMS)
def test_mangled_hands_give_an_error_or_their_true_result(room):
    rng, outcomes = random.Random(room), Counter()
    for hand, stacks in islice(room_hands(room), 700):
        lines = written(room, hand, stacks, 1, "$").splitlines()
        # The header stays, since one that names no game makes a hand another game's.
        at, words = rng.randrange(1, len(lines)), rng.choice(lines[1:]).split(" ")
        words[rng.randrange(len(words))] = rng.choice(["", "0", "$" + "9" * 15, "[]", "[X]", "٣"])
        lines[at : at + rng.randrange(2)] = rng.choice(
            [[], [rng.choice(lines[1:])], [" ".join(words)]]
        )
        errors = []
        *records, last = read("\n".join(lines) + "\n" + TEXT, errors.append)
        assert (last, bool(records or errors)) == (RECORD, True)
        for record in records:
            found = record.replay()
            assert (found.rake, sum(found.payoffs)) == (hand.rake, -hand.rake)
            # One player's ante in place of another's can make another sound hand.
            assert found.payoffs == hand.payoffs or "ante" in lines[at]
        outcomes[bool(records)] += 1
    assert min(outcomes[True], outcomes[False]) >= 70, outcomes  # neither may be rare


def test_a_folder_is_read_in_order_and_its_other_files_passed_over(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    for name, text in {
        "b/x": TEXT,
        "a.txt": TEXT.replace("1001", "5"),
        "c.md": "hi",
        ".d": TEXT,
    }.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert [record.id for record in razz.read_hands(tmp_path)] == ["5", "1001"]
    (tmp_path / "e.phh").write_text("hi")
    with pytest.raises(HistoryError, match="e.phh: no Razz hands"):
        list(razz.read_hands(tmp_path))


def test_a_text_file_object_is_refused():
    with pytest.raises(TypeError, match="binary mode"):
        razz.read_hands(io.StringIO(TEXT))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_e_mail_in_quoted_printable(encoding):
    body = quopri.encodestring(TEXT.encode(encoding))
    assert b"=\n" in body
    assert read(b"Content-Transfer-Encoding: quoted-printable\n\n" + body) == [RECORD]


def test_hands_quoted_in_a_reply():
    quoted = "".join(f"> > {line}".rstrip() + "\n" for line in TEXT.splitlines())
    assert read("Look:\n" + quoted + TEXT + quoted) == [RECORD] * 3


@pytest.mark.parametrize("room", ROOMS)
def test_any_rooms_header_may_follow_a_summary_on_its_line(room):
    text = written(room, *next(room_hands(room)), 1, "$")
    assert read(TEXT.rstrip() + text) == [RECORD, *read(text)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode() + b" " * 10**5 + b"\n" + TEXT.encode("utf-16"), "the encoding changes"),
        (TEXT.encode("utf-16") + TEXT.encode(), "the encoding changes"),
        (TEXT + SAMPLE.with_name("side-pot.phh").read_text("utf-8"), "another language or format"),
        (TEXT + "PokerStars Spiel Nr. 12345: Razz - 1:00:00\nPlatz 1", "another language"),
    ],
    ids=range(4),
)
def test_hands_that_cannot_be_read_after_good_ones_are_reported(content, cause):
    errors = []
    assert read(content, errors.append) == [RECORD]
    assert [cause in str(error) for error in errors] == [True]


ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("second", ENCODINGS)
@pytest.mark.parametrize("first", ENCODINGS)
def test_no_hand_is_lost_unreported_when_the_encoding_changes(first, second, tmp_path):
    for text in (TEXT, TEXT.replace("$", "€") + "\n"):
        (tmp_path / "joined.txt").write_bytes(text.encode(first) + text.encode(second))
        errors = []
        with warnings.catch_warnings(record=True, action="always") as said:
            records = list(razz.read_hands(tmp_path, errors.append))
        assert len(records) == 2 or errors or any("holds Razz" in str(w.message) for w in said)
        assert {record.replay().payoffs for record in records} <= {(305, -25, -310)}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_letter_beyond_ascii_may_come_late(encoding):
    plain = TEXT.replace("ë", "e") + ("filler " * 10**4 + "\n") * 100
    assert read((plain + TEXT).encode(encoding))[-1] == RECORD


def mail(*, transfer="quoted-printable", html=False, attached=None):
    message = EmailMessage()
    message["From"], message["Subject"] = "support@example.com", "Your hands"
    message.set_content("Here they are.\n\n" + TEXT * (attached is None), cte=transfer)
    if html:
        message.add_alternative(f"<pre>\n{TEXT}</pre>", subtype="html")
    if attached is not None:
        message.add_attachment(b"\x89PNG" + bytes(300_000), "image", "png")
        message.add_attachment(attached, "application", "octet-stream")
    return message.as_bytes()


@pytest.mark.parametrize(
    "content",
    [
        mail(),
        mail().replace(b"\n", b"\r\n"),
        b"Forwarded, as you asked:\n\n" + mail(),
        mail(transfer="base64"),
        mail(html=True),
        mail(attached=TEXT.encode("utf-16")),
    ],
    ids=range(6),
)
def test_e_mails_as_mail_programs_write_them(content):
    assert read(content) == [RECORD]


@pytest.mark.parametrize(
    ("content", "hands"),
    [
        (mail().replace(b"quoted-printable", b"quoted-printable "), 1),
        (mail(transfer="base64") + b"\n" + TEXT.encode(), 2),
        (mail(html=True) + b"\n" + mail(), 2),
        (mail(html=True).replace(b"\n\n--", b"\n\n" + TEXT.encode() + b"\n--", 1), 2),
        (mail(html=True).replace(b"PokerStars", b"(see below)", 1).replace(b"***", b"", 5), 1),
        (mail() + b"\nFrom a Mon\nSubject: more\n\n" + TEXT.encode() + b"Content-Type: x\n", 2),
    ],
    ids=range(6),
)
def test_no_stretch_of_an_e_mail_is_passed_over(content, hands):
    assert read(content, lambda error: None) == [RECORD] * hands


def test_hands_before_an_e_mails_overlong_line_are_kept():
    errors = []
    assert (read(mail() + b"x" * 300_000, errors.append), len(errors)) == ([RECORD], 1)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("'Larch' 8-max", "'PokerStars Cup 20:00' 8-max Seat #1 is the button"),
        TEXT.replace("Seat 1: Zoë (", 'Bob said, "PokerStars #1 at 12:30"\nSeat 1: Zoë ('),
        "Full Tilt Hand #1001, my worst ever\n" + TEXT,
        TEXT.replace("HORSE", "{PokerStars Home Game #1} HORSE"),
        TEXT.replace("Ann: folds\n", "Ann: folds\nAnn" + " " * 200_000 + "x\n"),
        TEXT.replace("$", "€").encode("cp1252") + bytes(4096),
    ],
    ids=range(6),
)
def test_what_only_looks_like_trouble(text):
    assert read(text) == [RECORD]


def test_a_mailbox():
    mails = (mail(html=True), mail(transfer="base64"), mail())
    assert read(b"\n".join(b"From a@example.com Mon\n" + one for one in mails)) == [RECORD] * 3


def test_an_e_mail_nested_too_deeply_is_refused():
    layers = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(5000))
    with pytest.raises(HistoryError, match="parts made of parts"):
        read(layers + "\n" + TEXT)


def test_a_fold_on_being_disconnected():
    assert "Ann: folds" in TEXT
    assert read(TEXT.replace("Ann: folds", "Ann: folds (disconnect)")) == [RECORD]
