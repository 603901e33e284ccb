"""PHH files as they are really saved, and damaged ones."""

import codecs
import pickle
import sys
from pathlib import Path

import pytest

import razz
from phh_sample import HOLDEM, RECORD, TEXT
from razz import HistoryError, Pot


@pytest.fixture
def save(tmp_path):
    def saved(content):
        path = tmp_path / "hands.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return saved


def test_the_sample():
    hand = RECORD.replay()
    assert (RECORD.id, RECORD.players) == ("7", ("Zoë", "North", "East", "South"))
    # The main pot is 5 each from three players and an ante; the side pot, 52 each from two.
    assert hand.pots == (Pot(17, (0, 1, 2), (0,), 0), Pot(104, (1, 2), (1,), 0))


FORMS = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "Windows-1252": TEXT.encode("cp1252"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 unmarked": TEXT.encode("utf-16-le"),
    "UTF-16 big-endian unmarked": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "blank lines and trailing spaces": TEXT.replace("\n", " \t\n\n"),
    "no last line end": TEXT.rstrip(),
    "Ctrl-Z": TEXT + "\x1a",
    "spaced cards in capitals": TEXT.replace("Ac2dKs", " AC  2D KS "),
    "a ten as 10": TEXT.replace("Td", "10d"),
    "fields of its own": TEXT + "_room = 'x'\n[_more]\nvariant = [\n['b']\n]\n",
    "a code fence": f"```toml\n{TEXT}```\n",
    "an array of tables": f"[[hand]]\n{TEXT}",
    "one table": f"Hands from Friday\n[1]\n{TEXT}",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.filterwarnings("ignore:.* is read as Windows-1252")
def test_ordinary_forms_read_the_same(save, form):
    assert list(razz.read_hands(save(FORMS[form]))) == [RECORD]


def test_ids_and_names_have_defaults(save):
    bare = "\n".join(line for line in TEXT.splitlines() if not line.startswith(("hand", "players")))
    (record,) = razz.read_hands(save(bare))
    assert (record.id, record.players) == ("hands", ("p1", "p2", "p3", "p4"))
    assert [r.id for r in razz.read_hands(save(f"['x']\n{bare}\n[4]\n{bare}"))] == ["x", "4"]


def test_a_damaged_hand_spoils_no_other(save):
    hands = [TEXT, TEXT[:400], HOLDEM, TEXT.replace("p4 f", "p1 f"), TEXT]
    text = "".join(f"[{number}]\n{hand}\n" for number, hand in enumerate(hands, 1))
    path, errors = save(text), []
    assert list(razz.read_hands(path, on_error=errors.append)) == [RECORD, RECORD]
    assert [error.path for error in errors] == [str(path)] * 2
    assert text.splitlines()[errors[1].line - 1] == '  "p1 f",'
    assert str(pickle.loads(pickle.dumps(errors[1]))).startswith(
        f"{path}:{errors[1].line}: action 8"
    )

    records = razz.read_hands(path)
    assert next(records) == RECORD
    with pytest.raises(HistoryError, match="not valid TOML"):
        next(records)


def test_a_string_left_open_swallows_no_later_hand(save):
    errors = []
    path = save(f"[1]\n\n[2]\n{TEXT}_note = '''oops\n[3]\n{TEXT}[4]\n{TEXT}")
    assert list(razz.read_hands(path, errors.append)) == [RECORD, RECORD]
    assert [error.line for error in errors] == [1, 47]


def test_files_joined_end_to_end(save):
    assert list(razz.read_hands(save(TEXT.encode("utf-8-sig") * 3))) == [RECORD] * 3


def test_a_cut_off_file_never_gives_another_result(save):
    for size in range(len(TEXT)):
        errors = []
        records = list(razz.read_hands(save(TEXT[:size]), errors.append))
        assert len(errors) + len(records) == 1
        assert all(record.replay().payoffs == (12, 47, -57, -2) for record in records)


def test_only_other_games(save):
    with pytest.warns(UserWarning, match="no Razz hands"):
        assert list(razz.read_hands(save(HOLDEM))) == []


@pytest.mark.parametrize(
    "content",
    ["", "\n# nothing\n", "Dear all,\n", bytes(range(256)), "[tool]\na = 1\n"],
    ids=lambda content: repr(content[:9]),
)
def test_what_is_no_history(save, content):
    with pytest.raises(HistoryError, match="empty, or is not PHH, PokerStars, Full Tilt"):
        list(razz.read_hands(save(content)))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('variant = "FR"', "", 1, "variant is missing"),
        ("bring_in = 5", "", 1, "bring_in is missing"),
        ("bring_in = 5", "bring_in = '5'", 5, "takes numbers, without quotes"),
        ("bring_in = 5", "bring_in = true", 5, "takes numbers"),
        ("bring_in = 5", "bring_in = -5", 5, "negative"),
        ("bring_in = 5", "bring_in = nan", 5, "cannot be NaN"),
        ("bring_in = 5", "bring_in = inf", 5, "cannot be Infinity"),
        (
            "bring_in = 5",
            "bring_in = 5,5",
            5,
            "not valid TOML .* in 'bring_in = 5,5'; write numbers",
        ),
        ("bring_in = 5", "bring_in =\xa05", 5, "special space"),
        ("bring_in = 5", "bring_in = $5", 5, "no currency sign"),
        ('"FR"', "“FR”", 2, "straight quotes"),
        ('"FR"', "FR", 2, "put text in quotes"),
        ("= true", "= True", 3, "lower case"),
        ('"p4 f",', '"p4 f"', 18, "comma missing before it"),
        ("bring_in = 5", "bring_in = 1e999999999", 5, "far too large"),
        ("bring_in = 5", "bring_in = 1e-999999999", 5, "decimal places"),
        ("bring_in = 5", "bring_in = 1e" + "9" * 30, 1, "too many digits"),
        ("bring_in = 5", "bring_in = " + "9" * 5000, 1, "too many digits"),
        ("bring_in = 5", "bring_in = 10", 1, "bring_in must be 1 to 9"),
        ("= true", "= 'yes'", 3, "true or false"),
        ("[2, 2, 2, 2]", "[2, 2]", 4, "antes has 2 entries, but starting_stacks has 4"),
        ("[2, 2, 2, 2]", "2", 4, "not a list"),
        ("[5, 300,", "[0, 300,", 1, "a stack must be 1 to"),
        ('"Zoë"', "5", 42, "players must be names"),
        ("hand = 7", "hand = [7]", 41, "hand must be text or a whole number"),
        ("hand = 7", "hand = 0x" + "f" * 5000, 41, "hand must be text or a whole number"),
        ('"p4 f"', "4", 9, "not a list of texts"),
        ("hand = 7", "_x = " + "[" * 50_000, 1, "nested too deeply"),
        ("hand = 7", "_x" + ".a" * 50_000 + " = 1", 1, "nested too deeply"),
        ("hand = 7", "# padding\n" * 30_000, 1, "a hand is over 262,144 characters"),
        ("hand = 7", "#" * 300_000, 41, "line 41 is over 262,144 characters"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_field_is_named_with_its_line(save, old, new, line, cause):
    with pytest.raises(HistoryError, match=cause) as raised:
        list(razz.read_hands(save(TEXT.replace(old, new))))
    assert raised.value.line == line


@pytest.mark.parametrize("whole_folder", [False, True])
def test_an_error_that_is_kept_does_not_keep_its_file_open(tmp_path, whole_folder):
    (path := tmp_path / "hand.phh").write_text('variant = "FR"')
    with pytest.raises(HistoryError) as kept:
        list(razz.read_hands(tmp_path if whole_folder else path))
    assert kept.value.path == str(path)
    if sys.platform == "linux":
        assert path not in [link.resolve() for link in Path("/proc/self/fd").iterdir()]
    path.unlink()  # which Windows refuses of a file that is open
