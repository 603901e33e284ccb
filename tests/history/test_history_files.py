"""Archives, encodings, dates and other rooms: what is not read is named, and the rest is kept."""

import gzip
import io
import re
import tarfile
import warnings
import zipfile
from datetime import datetime
from email.message import EmailMessage

import pytest

import razz
from paths import DATA, EXAMPLES
from razz import HistoryError

ROOMS = DATA / "rooms"
TEXT = (EXAMPLES / "pokerstars.txt").read_text("utf-8")
PHH = (EXAMPLES / "side-pot.phh").read_bytes()
(RECORD,) = razz.read_hands(EXAMPLES / "pokerstars.txt")


def read(source, **options):
    """The records, the errors and the warnings."""
    source = source.encode() if isinstance(source, str) else source
    source, errors = io.BytesIO(source) if isinstance(source, bytes) else source, []
    with warnings.catch_warnings(record=True, action="always") as said:
        records = list(razz.read_hands(source, errors.append, **options))
    return records, list(map(str, errors)), [str(warning.message) for warning in said]


def zipped(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize("kind", [io.BytesIO, Pipe])
def test_zip_and_gzip(kind):
    files = {"b": PHH, "a/room": TEXT.encode("utf-16"), "notes": "x", "__MACOSX/._a": TEXT}
    records, *said = read(kind(zipped(**files)))
    assert ([record.id for record in records], said) == (["1001", "7"], [[], []])
    assert read(kind(gzip.compress(TEXT.encode()) * 2)) == ([RECORD] * 2, [], [])


def test_an_archive_that_is_not_read_is_named(tmp_path):
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w:gz") as archive:
        archive.add(EXAMPLES / "pokerstars.txt", "a.txt")
    (tmp_path / "a.zip").write_bytes(zipped(inner=zipped(a=TEXT), plain=TEXT))
    (tmp_path / "b.tgz").write_bytes(tar.getvalue())
    (tmp_path / "c.7z").write_bytes(b"7z\xbc\xaf\x27\x1c" + bytes(99))
    records, errors, said = read(tmp_path)
    assert (records, errors) == ([RECORD], [])
    assert [re.search(r"(\w\.[\w/]+): .*unpack", one)[1] for one in said] == [
        "a.zip/inner",
        "b.tgz",
        "c.7z",
    ]


def test_a_damaged_archive_keeps_the_hands_before_the_damage():
    whole = gzip.compress("".join(TEXT.replace("#1001", f"#{n}") for n in range(900)).encode())
    records, errors, _ = read(whole[: len(whole) // 2])
    assert (300 < len(records) < 600, "cannot unpack it" in errors[-1]) == (True, True)
    assert "cannot unpack it" in read(zipped(a=TEXT)[:-30])[1][0]
    locked = bytearray(zipped(a=TEXT))
    locked[locked.rindex(b"PK\1\2") + 8] |= 1
    assert read(bytes(locked))[1] == ["the file/a: cannot unpack it: it needs a password"]


@pytest.mark.parametrize("end", ["\n", ""])
def test_a_line_that_is_too_long_loses_no_other_hand(end):
    long = "x" * 600_000
    records, errors, _ = read(TEXT + long + end + TEXT + TEXT.replace("Ann: folds", long) + TEXT)
    assert (records, ["is over 262,144" in error for error in errors]) == ([RECORD] * 3, [True] * 2)
    assert len(read(PHH + long.encode() + b"\n" + PHH)[0]) == 1


def test_a_file_that_is_read_as_windows_1252_is_named():
    data = TEXT.encode() + b'\nAnn said, "caf\xe9"\n'
    assert ["the file is read as Windows-1252" in one for one in read(data)[2]] == [True]
    records, errors, said = read(data, encoding="utf-8")
    assert (records, ["do not decode" in error for error in errors], said) == ([RECORD], [True], [])
    assert read(TEXT.encode("cp1252"), encoding="cp1252") == ([RECORD], [], [])


def test_a_hand_with_bytes_that_do_not_decode_is_reported():
    spoilt = TEXT.encode().replace("ë".encode(), b"\xeb")
    records, errors, _ = read(TEXT.encode() + spoilt + TEXT.encode(), encoding="utf-8")
    line = 1 + TEXT.count("\n") + TEXT[: TEXT.index("ë")].count("\n")
    assert (records, len(errors)) == ([RECORD] * 2, 1)
    assert errors[0].startswith(f"the file:{line}: some bytes here do not decode")
    assert "do not decode" in read(PHH.replace("ë".encode(), b"\xeb"), encoding="utf-8")[1][0]
    assert read(TEXT.replace("ë", "\ufffd"))[0][0].players[0] == "Zo\ufffd"


def test_a_named_encoding(run, tmp_path):
    (tmp_path / "a").write_bytes(TEXT.replace("Zoë", "Зоя").encode("cp1251"))
    assert "Зоя wins" in run("replay", tmp_path / "a", "--encoding", "cp1251")[1]
    assert "not in that encoding" in run("replay", tmp_path / "a", "--encoding", "utf-16")[2]
    for name in ("klingon", "base64", ""):
        with pytest.raises(razz.RazzError, match="there is no encoding"):
            razz.read_hands(tmp_path, encoding=name)


def test_razz_in_a_room_or_a_language_that_is_not_read_is_named(tmp_path):
    other = "Game 5: Razz 10/20\nAnn is dealt 2c 5d 4h\n"
    (tmp_path / "a.txt").write_text(other)
    (tmp_path / "b.xml").write_text("<game>Razz</game>\n<cards>C2 D5 H4</cards>\n")
    (tmp_path / "c.txt").write_text("Mano PokerStars #9: Razz Limit ($1/$2) - 2026/03/04 18:05:10")
    (tmp_path / "notes.txt").write_text("Play more Razz.\n")
    (tmp_path / "summary.txt").write_text(
        "Winamax Poker - Tournament summary : Razz Cup(6)\nTournament started 2026/03/04 19:00:00\n"
    )
    (tmp_path / "z.txt").write_text(TEXT, "utf-8")
    records, errors, (first, second, third) = read(tmp_path)
    assert (records, errors) == ([RECORD], [])
    assert ("a.txt: it holds Razz" in first, "b.xml: it holds Razz" in second) == (True, True)
    assert re.search("c.txt: this is a PokerStars Razz hand .* must be in English", third)
    with pytest.raises(HistoryError, match="it holds Razz in a format that is not read"):
        list(razz.read_hands(tmp_path / "a.txt"))


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("2010/07/22 18:05:10 ET", "2010-07-22 18:05:10"),
        ("2010/07/22 - 18:05:10 (ET)", "2010-07-22 18:05:10"),
        ("2010-07-22 18:05 ET", "2010-07-22 18:05"),
        ("22.07.2010 18:05:10 CET [22.07.2010 12:05:10 ET]", "2010-07-22 18:05:10"),
        ("22/07/2010 18:05:10 CET", "2010-07-22 18:05:10"),
        ("07/22/2010 6:05:10 PM ET", "2010-07-22 18:05:10"),
        ("18:05 ET - Thu, July 22, 2010", "2010-07-22 18:05"),
        ("18:05:10 ET - Thursday, 22 Jul 2010", "2010-07-22 18:05:10"),
        ("Daily 20:00:00 2009/01/01 - 2010/07/22 18:05:10 ET", "2010-07-22 18:05:10"),
        ("22-Jul-2010 6:05:10 pm ET", "2010-07-22 18:05:10"),
        ("Jul 22nd 2010 18:05:10 UTC+03:00", "2010-07-22 18:05:10"),
        ("03/04/2010 18:05:10 ET", None),
    ],
)
def test_forms_of_date(written, time):
    (record,), errors, said = read(re.sub(r"\d{4}/.*", written, TEXT, count=1))
    assert (record.time, errors) == (time and datetime.fromisoformat(time), [])
    assert ["day or its month first" in one for one in said] == [True] * (time is None)


@pytest.mark.parametrize("name", ["pokerstars", "fulltilt", "winamax"])
def test_spaced_stakes(name):
    text = TEXT if name == "pokerstars" else (ROOMS / f"{name}.txt").read_text("utf-8")
    spaced = re.sub(r"(?<=[\d€])/(?=\$|\d+€)", " / ", text)
    assert (spaced != text, read(spaced)) == (True, read(text))


def test_a_cash_out_is_not_passed_over():
    line = "Ann folds [x] cashed out the hand for $1.50 | Cash Out Fee $0.02\n*** SUMMARY"
    assert ["cashed out" in one for one in read(TEXT.replace("*** SUMMARY", line))[1]] == [True]


def test_a_winamax_raise_over_the_last_opponents_all_in_is_a_call():
    (record,), *_ = read(ROOMS / "winamax.txt")
    assert (record.replay().payoffs, record.replay().rake) == ((150, -160), 10)


def test_sorted_down_cards_count_only_on_seventh_street(run, tmp_path):
    run("replay", ROOMS / "fulltilt.txt", "--out", tmp_path / "a.phh")
    run("replay", tmp_path / "a.phh", "--out", tmp_path / "a.txt")
    third = razz.equity(["2c5d9h", "xx7s"]).equity
    for path in (ROOMS / "fulltilt.txt", tmp_path / "a.phh", tmp_path / "a.txt"):
        story = run("replay", path, "--equity")[1]
        assert f"Cy has (?? ??) 7s\n  Equity: Ann {third[0]:.1%}, Cy {third[1]:.1%}" in story
        assert "Equity: Ann 0.0%, Cy 100.0%" in story


def test_sorted_cards_that_were_mucked_are_not_taken_for_the_deal():
    text = (ROOMS / "fulltilt.txt").read_text()
    text = re.sub(r"Cy shows.*", "Cy mucks", text).replace("Cy wins", "Ann wins")
    (record,), *_ = read(text + "\nSeat 2: Cy mucked [Kc 3s 7s 4d 6d 8h 2h] - 7,6,4,3,2\n")
    assert {card for view, _ in record.views(1) for card in view.hole} == {None}


def test_a_tournament_takes_no_rake():
    hand = razz.play_hand(["caller"] * 2, seed=1, number=0)
    text = razz.format_hand(hand, viewer="dealer", format="phh")
    text = re.sub(r"(?s)finishing_stacks.*", "", text)
    won = [max(2 * payoff - 1, 0) for payoff in hand.payoffs]
    assert read(f"{text}winnings = {won}")[0][0].replay().rake == 1
    for field in (
        "event = 'Main'",
        "event = 'Main'\ncurrency = 'USD'",
        "level = 3\ncurrency = 'USD'",
    ):
        assert "a tournament takes no rake" in read(f"{text}winnings = {won}\n{field}")[1][0]
        assert read(f"{text}winnings = {won}\n{field}\n_rake = 1")[1] == []


def test_a_live_player_may_fold_to_a_passed_bring_in():
    (record,), *_ = read(ROOMS / "passed-bring-in.phh")
    assert record.replay().payoffs == (-2, -2, 6, -2)
    ((view, action),) = record.views(1)
    assert (view.legal_actions, action) == ((0, 1, 2), 0)
    assert razz.review([record], "p2", grade=True, seed=1).ungraded == 0
    assert (
        "instead of the bring-in"
        in read(
            (ROOMS / "passed-bring-in.phh")
            .read_text()
            .replace("[2, 100", "[9, 100")
            .replace("p2 f", "p1 f")
        )[1][0]
    )


@pytest.mark.parametrize(
    "content",
    [
        "Раздача PokerStars №9: Разз Лимит ($1/$2) - 04.03.2026 18:05:10".encode("utf-16"),
        "Раздача PokerStars №9: Разз Лимит ($1/$2) - 04.03.2026 18:05:10".encode("cp1251"),
        b"game=SEVEN_CARD_RAZZ\ncards=[2C 5D 4H]",
        b"Razz\nAnn: 2c5d4h",
        b"Razz\nAnn is dealt the king of spades\nAnn brings in",
    ],
    ids=range(5),
)
def test_other_ways_to_hold_razz(tmp_path, content):
    message = EmailMessage()
    message.add_attachment(content, "application", "octet-stream")
    for name, data in (("a.txt", content), ("b.eml", message.as_bytes()), ("c.txt", TEXT.encode())):
        (tmp_path / name).write_bytes(data)
    said = read(tmp_path)[2]
    assert [bool(re.search(r"(a.txt|b.eml): .*Razz", one)) for one in said] == [True, True]


def test_a_tournaments_summary_may_be_named_among_the_files(run, tmp_path):
    (tmp_path / "a").write_text("Winamax Poker - Tournament summary : Razz(6)\nYou played 2h 5s")
    assert run("review", tmp_path / "a", ROOMS / "winamax.txt", "--player", "Ann")[0] == 0


def test_a_named_encoding_holds_inside_an_e_mail():
    head = "Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/plain\n\n"
    mail = (head + TEXT.replace("Zoë", "Зоя") + "\n--b--\n").encode("cp1251")
    assert [record.players[0] for record in read(mail, encoding="cp1251")[0]] == ["Зоя"]


def test_a_name_is_not_taken_for_the_mark_of_a_tar_file():
    assert read("M".rjust(257) + "ustard says\n" + TEXT) == ([RECORD], [], [])
