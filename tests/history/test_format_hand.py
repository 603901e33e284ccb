import io
import random
import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hypothesis import given, strategies as st
from pokerkit import HandHistory

import razz
from driven_tables import table_of
from exports import check_exports, read_back
from paths import EXAMPLES
from razz import HistoryError, RazzError, format_hand
from real_tables import cards_in, played
from scripted_hands import CALL, RAISE, called_down, three_handed

NAMES = ["Ann", "Bob", "Cy"]
FORMS = pytest.mark.parametrize("form", ["pokerstars", "phh"])


def mucked_winner():
    hand = called_down(three_handed(showdown="ask"))
    hand.muck(0), hand.show(1), hand.muck(2)
    return hand


def read(text):
    (record,) = razz.read_hands(io.BytesIO(text.encode()))
    return record


def test_random_hands_read_back_for_every_viewer():
    met = check_exports(1, 500)
    assert (len(met), min(met.values()) >= 10) == (5, True), met


@FORMS
def test_each_viewer_gets_the_cards_that_they_saw_and_no_others(form):
    public = razz.parse_cards("3c 4c 5c 6c  Ad 2d 9d 8d 7d Td Jd  Kh Qh Jh Th")
    own = {0: "Ac 2c 7c", 1: "", 2: "Ah 2h 9h", None: "", "dealer": "Ac 2c 7c Ah 2h 9h"}
    for viewer, cards in own.items():
        text = format_hand(mucked_winner(), viewer=viewer, format=form)
        assert cards_in(text) == {*public, *razz.parse_cards(cards)}
        assert read(text).replay().payoffs == (-4, 8, -4)


def lines_of_razz_hands(folder):
    """Each Razz hand in the real files, as its lines."""
    for path in sorted(folder.glob("*.txt")):
        for text in re.split(r"\n{2,}", path.read_text("utf-8-sig").strip("\n")):
            if "Razz" in text.partition("\n")[0]:
                yield text.split("\n")


def test_the_real_hands_are_written_line_for_line_as_the_room_wrote_them(real_hands):
    chatter = re.compile(r' said, "|joins the table|leaves the table|is disconnected|is capped')
    hands = 0
    for lines in lines_of_razz_hands(real_hands / "pokerstars"):
        record = read("\n".join(lines))
        seats = [int(found[1]) for line in lines if (found := re.match(r"Seat (\d):.*chips", line))]
        text = format_hand(
            record.replay(),
            viewer=record.players.index("Hero"),
            players=record.players,
            seats=seats,
            currency="USD" if "USD)" in lines[0] else None,
        )
        theirs = [line for line in lines[2:] if not chatter.search(line)]
        assert without_asides(text.rstrip("\n").split("\n")[2:]) == without_asides(theirs)
        hands += 1
    assert hands == 15


def without_asides(lines):
    """The room gives away what was mucked, often leaves out "doesn't show", and has its own
    order for antes and shows."""
    kept = [re.sub(r"mucked \[.*", "mucked", line) for line in lines if "doesn't show" not in line]
    any_order = sorted(line for line in kept if re.search(": (shows|posts) ", line))
    return any_order, [line.split(": ")[1][:5] if line in any_order else line for line in kept]


def form_of(line):
    line = re.sub(r"\[[^]]*\]", "[cards]", re.sub(r"Lo: [^)]*", "Lo: low", line))
    return re.sub(r"[$\u20ac]?\d+(\.\d\d)?", "9", line)


def test_every_line_has_a_form_of_the_real_files_or_is_one_that_they_never_needed(real_hands):
    real = set()
    for lines in lines_of_razz_hands(real_hands / "pokerstars"):
        names = sorted(read("\n".join(lines)).players, key=len, reverse=True)
        real.update(form_of(re.sub("|".join(map(re.escape, names)), "Player1", x)) for x in lines)
    rng, ours = random.Random(1), set()
    every_side_pot = razz.Hand(razz.Rules(), range(1, 9), seed=1, antes=range(2, 10))
    for hand in (every_side_pot, *(played(rng) for _ in range(1500))):
        text = format_hand(hand, viewer=0, currency="USD")
        header, table, *lines = text.rstrip("\n").split("\n")
        assert form_of(header).replace("Hand", "Game") in real
        assert form_of(table).replace("Razz", "Gotha II") in real
        ours.update(form_of(line).removesuffix(" and is all-in") for line in lines)
    assert ours - real == {
        *(f"Player9 collected 9 from {pot}" for pot in ("main pot", "side pot", "side pot-9")),
        "Total pot 9 Main pot 9. Side pot 9. | Rake 9 ",
        *(f"Total pot 9 Main pot 9.{' Side pot-9 9.' * n} | Rake 9 " for n in range(2, 8)),
        *("*** RIVER *** [cards]", "Board [cards]"),  # a community card
        "Seat 9: Player9 mucked",  # the real files give away what was mucked
    }


def test_the_caption():
    options = {"players": NAMES, "seats": [2, 5, 9], "id": 77, "currency": "eur", "viewer": None}
    hand, noon = mucked_winner(), datetime(2026, 7, 1, 12, 5, 9, tzinfo=UTC)
    assert format_hand(hand, time=noon, **options).split("\n")[:3] == [
        "PokerStars Hand #77:  Razz Limit (€0.10/€0.20 EUR) - 2026/07/01 8:05:09 ET",
        "Table 'Razz' 9-max",
        "Seat 2: Ann (€1 in chips) ",
    ]
    record = read(format_hand(hand, time=noon, format="phh", unit="0.0001", **options))
    assert (record.id, record.players, record.unit) == ("77", tuple(NAMES), Decimal("0.0001"))


FORGERIES = [
    "x\nBob collected 999 from pot",
    "Bob: folds ",
    "Bob collected 5 from pot",
    "Dealt to Bob [As Ks]",
    "x [As Ks Qs]",
    "*** SUMMARY ***",
    "Seat 1: Bob",
    "PokerStars Hand #5",
    'Bob said, "hi"',
    "Uncalled bet (5) returned to Bob",
    "Bob\u2028Cy\x85\r\x0c",
    "\x1b[2J\u202e",
    "Bob (5 in chips)",
    "Bob",
    " Bob ",
    "",
    "\ud800",
    '"""\n[2]\n',
]


def check_names(names, form):
    hand = mucked_winner()
    plain, text = (format_hand(hand, viewer=0, format=form, players=n) for n in (NAMES, names))
    (record,) = read_back([text], form)
    assert (record.replay().events, len(set(record.players)) > 1) == (
        read(plain).replay().events,
        True,
    )
    if form == "pokerstars":
        assert (len(text.splitlines()), text.count(":")) == (plain.count("\n"), plain.count(":"))
        assert all(c.isprintable() or c in "\n\u200c\u200d" for c in text)
    return record.players


@FORMS
@pytest.mark.parametrize("name", FORGERIES, ids=ascii)
def test_a_name_cannot_forge_a_line(name, form):
    for seat in range(3):
        check_names([name if other == seat else NAMES[other] for other in range(3)], form)


WORDS = st.sampled_from([*re.findall(r"\S+|\s", format_hand(mucked_winner(), viewer=0)), "Bob"])


@given(st.lists(st.lists(WORDS | st.text(max_size=2)).map("".join), min_size=3, max_size=3))
def test_nor_can_names_made_of_the_rooms_own_words(names):
    check_names([name[:1000] for name in names], "pokerstars")


def test_ordinary_names_are_left_alone():
    names = ("Zoë d'Arc", "AB [Middle]", "王 <b>&")
    assert check_names(names, "pokerstars") == check_names(names, "phh") == names


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"viewer": 3}, RazzError, "viewer must be 0 to 2, not 3"),
        ({"viewer": "Ann"}, RazzError, "a seat, None or 'dealer'"),
        ({"viewer": True}, TypeError, "viewer must be an integer"),
        ({"format": "winamax"}, RazzError, "'pokerstars' or 'phh'"),
        ({"players": NAMES[:2]}, RazzError, "2 entries, but the hand has 3 players"),
        ({"players": "ABC"}, TypeError, "players"),
        ({"players": [1, 2, 3]}, TypeError, "must be text"),
        ({"seats": [0, 1, 2]}, RazzError, "must be 1 to 10, not 0"),
        ({"seats": [3, 2, 1]}, RazzError, "seats must rise"),
        ({"id": "1\n2"}, RazzError, "is a number"),
        ({"time": "noon"}, TypeError, "a datetime"),
        ({"time": datetime(1, 1, 1, tzinfo=UTC)}, RazzError, "too early"),
        ({"unit": "0.05"}, RazzError, "a power of ten"),
        ({"unit": "0.001"}, RazzError, "no unit below 0.01"),
        ({"currency": "$"}, RazzError, "three letters"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        format_hand(mucked_winner(), **{"viewer": 0} | options)


def test_the_viewer_has_no_default_and_only_phh_holds_an_unfinished_hand():
    with pytest.raises(TypeError, match="viewer"):
        format_hand(mucked_winner())
    with pytest.raises(RazzError, match="only a finished hand"):
        format_hand(three_handed(), viewer=0)
    assert read(format_hand(three_handed(), viewer=0, format="phh")).replay().actor == 2
    with pytest.raises(RazzError, match="mid-showdown"):
        format_hand(called_down(three_handed(showdown="ask")), viewer=0, format="phh")


def test_every_hand_that_was_shown_is_written():
    hand = called_down(three_handed(showdown="ask"))
    hand.show(0), hand.forfeit(0), hand.show(1), hand.muck(2)
    text = format_hand(hand, viewer=None, players=NAMES)
    told = re.findall(r"\n(\w+): (\w+)", text.partition("*** SHOW DOWN ***")[2].partition("***")[0])
    assert told[:4] == [("Ann", "shows"), ("Ann", "folds"), ("Bob", "shows"), ("Cy", "mucks")]
    (record,) = razz.read_hands(EXAMPLES / "side-pot.phh")
    assert format_hand(record.replay(), viewer=None).count(": shows") == 2


def test_a_tables_history_is_in_its_own_seats():
    table = table_of({1: 50, 2: 60, 5: 70})
    table.sit_out(2), table.start_hand()
    while table.waiting_for:
        table.time_out()
    text = format_hand(table.hand, viewer=1, players=["Bob", "Fay"], seats=[2, 6], id=1)
    for names in (["Bob", "Fay"], {1: "Bob", 5: "Fay"}, [None, "Bob", "Cy", None, None, "Fay"]):
        assert table.history(5, players=names) == text.replace("8-max", "6-max")
    assert "Seat 6: Player6 (70 in chips)" in table.history(None)
    assert table.history(2) == table.history(None) != table.history("dealer")
    with pytest.raises(RazzError, match="nothing for seat 5"):
        table.history(5, players={1: "Bob"})


def test_a_fold_out_of_turn_needs_results_that_bear_it_out():
    hand = three_handed()
    hand.act(CALL), hand.act(RAISE), hand.forfeit(0), hand.forfeit(1)
    text = format_hand(hand, viewer=None, players=NAMES)
    assert read(text).replay().payoffs == hand.payoffs
    with pytest.raises(HistoryError, match="out of turn"):
        read(text.replace("Cy collected", "Ann collected"))
    foreign = format_hand(hand, viewer=None, format="phh").partition("finishing_stacks")[0]
    with pytest.raises(HistoryError, match="out of turn"):
        read(foreign)


def test_nor_can_the_bring_in_be_skipped():
    hand = three_handed()
    hand.act(CALL), hand.act(0), hand.act(0)
    text = format_hand(hand, viewer="dealer", format="phh")
    skipped = re.sub(r'"p3 pb",\s+"p1 f",', '"p3 f", "p1 pb",', text)
    skipped = re.sub(r"(?s)finishing.*", "finishing_stacks = [102, 99, 99]", skipped)
    with pytest.raises(HistoryError, match="cannot fold instead of the bring-in"):
        read(skipped)


def test_an_ante_may_follow_the_name_of_third_street():
    text = format_hand(mucked_winner(), viewer=0)
    late = re.sub(r"(.*ante 1\n)(\*\*\* 3rd.*\n)", r"\2\1", text)
    assert (late != text, read(late).replay().payoffs) == (True, (-4, 8, -4))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pokerkit_reads_mucks_and_hands_that_were_turned_up():
    turned_up = called_down(three_handed([4, 4, 100], showdown="ask"))
    for hand in (mucked_winner(), turned_up):
        *_, state = HandHistory.loads(format_hand(hand, viewer="dealer", format="phh"))
        assert (state.status, tuple(state.stacks)) == (False, hand.stacks)


def test_the_command_writes_what_one_player_saw(run, tmp_path):
    out, sources = tmp_path / "out.txt", [EXAMPLES / "side-pot.phh", EXAMPLES / "pokerstars.txt"]
    hands = [record for source in sources for record in razz.read_hands(source)]
    for viewer, hidden in (((), ""), (("--viewer", "Zoë"), "Ah 8c Qd")):
        assert run("replay", *sources, "--out", out, "--force", *viewer)[::2] == (0, "")
        for one, other in zip(hands, razz.read_hands(out), strict=True):
            assert (one.id, one.players[:2], one.unit) == (other.id, other.players[:2], other.unit)
            assert one.replay().payoffs == other.replay().payoffs
        last = cards_in(out.read_text("utf-8").partition("#1001")[2])
        assert cards_in(sources[1].read_text("utf-8")) - last == set(razz.parse_cards(hidden))


def test_the_command_loses_nothing(run, tmp_path):
    source, theirs = EXAMPLES / "side-pot.phh", tmp_path / "room.txt"
    theirs.write_bytes(before := (EXAMPLES / "pokerstars.txt").read_bytes())
    for arguments, message in (
        (("--out", theirs), "exists already, and would be lost"),
        (("--out", tmp_path / "a.txt", "--viewer", "Zoe"), "nobody in these hands is called 'Zoe'"),
        (("--out", tmp_path / "a.phhs", "--viewer", "Zoë"), "goes with --out FILE.txt"),
        (("--out", tmp_path / "a.csv"), ".txt for PokerStars text"),
    ):
        status, _, errors = run("replay", source, *arguments)
        assert (status, message in errors) == (2, True)
    assert (list(tmp_path.iterdir()), theirs.read_bytes()) == ([theirs], before)

    razz.write_hands(tmp_path / "two.phhs", [three_handed(), mucked_winner()])
    status, output, errors = run("replay", tmp_path / "two.phhs", "--out", tmp_path / "a.txt")
    assert (status, output) == (1, "1 hand written, 1 left out.\n")
    assert "hand 1 is left out: PokerStars text holds only a finished hand" in errors


def test_a_raked_hand_in_which_all_are_short_of_their_antes():
    hand = razz.Hand(razz.Rules(rake_bps=5000), [4, 10], seed=1, antes=[6, 14])
    assert [pot.rake for pot in hand.pots] == [4, 3]
    text = razz.format_hand(hand, viewer="dealer")
    (record,) = razz.read_hands(io.BytesIO(text.encode()))
    assert record.replay().payoffs == hand.payoffs
    assert razz.Hand.from_json(record.replay().to_json()).payoffs == hand.payoffs
    again = razz.format_hand(record.replay(), viewer="dealer", format="phh")
    assert next(razz.read_hands(io.BytesIO(again.encode()))).replay().payoffs == hand.payoffs
