"""What rooms really write that the plain grammar does not, each in every room's words."""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from itertools import islice

import pytest
from pokerkit import Automation, HandHistory

import pokerkit_table
import razz
from paths import DATA
from razz import HistoryError
from room_sample import BODY, HEADER, RECORD, TEXT, read
from room_writer import NAMES, ROOMS, room_hands, written

CASES = DATA / "histories"
EXPECTED = json.loads((CASES / "expected.json").read_text())
EACH_ROOM = pytest.mark.parametrize("room", ROOMS)


def case(name):
    return (CASES / name).read_text("utf-8")


@pytest.mark.parametrize("name", EXPECTED)
def test_the_worked_cases_before_and_after_conversion(run, tmp_path, name):
    status, output, errors = run("replay", CASES / name, "--json", "--out", tmp_path / "a.phhs")
    assert list(map(json.loads, output.splitlines())) == EXPECTED[name]
    said = {"stars-header-glued-to-cut-hand.txt": (1, "cut off")}
    said["pokerkit-short-bring-in-no-results.phh"] = (0, "warning: .* bring-in was posted short")
    expected_status, message = said.get(name, (0, "^$"))
    assert (status, bool(re.search(message, errors))) == (expected_status, True)

    assert run("replay", tmp_path / "a.phhs", "--json") == (0, output, "")
    assert run("replay", tmp_path / "a.phhs", "--equity")[0] == 0
    for record in razz.read_hands(tmp_path / "a.phhs"):
        hand = record.replay()
        assert razz.Hand.from_json(hand.to_json()).events == hand.events


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("fulltilt-no-win-line.txt", "collected ($1.25)", "collected ($1.20)"),
        ("fulltilt-no-win-line.txt", "1: Ann collected", "3: Cy collected"),
        ("fulltilt-no-win-line.txt", "collected ($1.25), mucked", "mucked"),
        ("fulltilt-observed-no-seats.txt", "Bob antes $0.10\n", ""),
        ("fulltilt-dead-hand.txt", "Total pot $0 ", "Total pot $0.20 "),
        ("stars-all-in-player-is-folded.txt", "Ann collected 30", "Bob collected 30"),
        ("stars-raise-after-half-bet-all-in.txt", "raises 30 to 180", "raises 40 to 190"),
        ("stars-raise-after-half-bet-all-in.txt", "(182 in chips)", "(2000 in chips)"),
        ("stars-river-card-garbled.txt", "[8s] [9h]", "[8s] [of]"),
        ("stars-rupees-as-rs.txt", "collected Rs. 124.50 from", "collected Rs. 125 from"),
        ("winamax-export-no-deals.txt", "Ann collected", "Bob collected"),
        ("winamax-negative-raise.txt", "to 18.90€", "to 17.90€"),
        ("winamax-pot-in-k.txt", "1.65k", "1.66k"),
        ("winamax-pot-in-k.txt", "1.65k", "2k"),
        ("winamax-pot-in-k.txt", "1.65k", "0M"),
        ("pokerkit-raise-over-short-all-in.phh", "cbr 48", "cbr 44"),
    ],
)
def test_a_quirk_excuses_no_wrong_chip(name, old, new):
    assert case(name).count(old) == 1
    with pytest.raises(HistoryError):
        read(case(name).replace(old, new))


def check(room, change, sign="$", hands=150):
    """Each random hand, once changed, still has its result. Returns the records."""
    records = []
    for hand, stacks in islice(room_hands(room), hands):
        if (text := change(written(room, hand, stacks, 1, sign), hand)) is not None:
            (record,) = read(text)
            payoffs = dict(zip(record.players, record.replay().payoffs, strict=True))
            assert payoffs == dict(zip(NAMES, hand.payoffs, strict=False)), text
            records.append(record)
    assert len(records) >= hands // 15  # the change was not always passed over
    return records


def without(pattern, text):
    return re.sub(f"(?m)^{pattern}.*\n", "", text)


@EACH_ROOM
def test_no_list_of_seats(room):
    def change(text, hand):
        # With no stack given, only the room's words tell that a player is all-in.
        said = sum("is all" in line for line in text.splitlines())
        went_all_in = sum(
            stack == won for stack, won in zip(hand.stacks, winnings(hand), strict=True)
        )
        header, *lines = text.splitlines()
        return "\n".join([header, *lines[len(hand.stacks) :]]) if said == went_all_in else None

    check(room, change)


def test_chat_seats_nobody():
    text = case("fulltilt-observed-no-seats.txt")
    assert read(text.replace("Cy antes", "Zed: who antes 5\nCy antes")) == read(text)


def winnings(hand):
    won = Counter()
    for event in hand.events:
        won[event.seat] += event.amount * (event.kind == "award")
    return [won[seat] for seat in range(len(hand.stacks))]


@EACH_ROOM
def test_winnings_given_only_in_the_summary(room):
    words = {
        "PokerStars": "collected ({})",
        "Full Tilt": "collected ({}), mucked",
        "Winamax": "won {}",
    }

    def change(text, hand):
        if room == "Winamax" and "side pot 1" in text:
            return None
        lines = (
            f"Seat {seat + 1}: {NAMES[seat]} {words[room].format(won)}\n"
            for seat, won in enumerate(winnings(hand))
            if won
        )
        return (
            without(r".* (collected \S+ from|wins side pot)", text).rstrip() + "\n" + "".join(lines)
        )

    check(room, change, sign="")


@EACH_ROOM
@pytest.mark.parametrize("kept", ["", "Dealt to Bob ["])
def test_deals_left_out(room, kept):
    def change(text, hand):
        is_deal = re.compile(r"Dealt to .*\]$").match
        lines = text.splitlines()
        lines = [
            n for n in lines if not is_deal(n) or "shows" in n or (kept and n.startswith(kept))
        ]
        return "\n".join(lines).replace("3rd STREET", "THIRD").replace("5th STREET", "FIFTH")

    check(room, change)


@EACH_ROOM
def test_a_garbled_last_card(room):
    def change(text, hand):
        shown = [event.cards for event in hand.events if (event.kind, event.seat) == ("show", 0)]
        if not shown or len(shown[0]) < 7 or len(hand.pots) > 1 or len(hand.pots[0].winners) > 1:
            return None
        return text.replace(razz.format_cards(shown[0][6:]) + "]", "of]")

    assert any(record.replay().payoffs[0] > 0 for record in check(room, change, hands=600))


def test_a_garbled_card_does_not_win_what_no_card_could():
    text = case("stars-river-card-garbled.txt").replace(
        "Ad 6c 8s 9h Tc 2d Kd", "Ad 3c 8s 9h Tc 2d 4c"
    )
    assert read(text)[0].replay().payoffs == (200, -150, -50)
    wheel = text.replace("Ad 3c 8s 9h Tc 2d 4c", "Ad 3c 5h 4c Tc 2d Kd")
    wheel = wheel.replace("[8s", "[5h").replace("9h", "4c")
    with pytest.raises(HistoryError, match="by the rules"):
        read(wheel)


@EACH_ROOM
def test_a_header_glued_to_a_hand_cut_anywhere(room):
    hand, stacks = next(room_hands(room))
    text = written(room, hand, stacks, 1, "$")
    (record,), total = read(text), text.index("Total pot")
    for cut in range(text.index("#") + 1, total, 7):
        errors = []
        assert (read(text[:cut] + text, errors.append), len(errors)) == ([record], 1)
    assert read("a line cut sho" + text) == [record]


@EACH_ROOM
def test_chat_that_quotes_a_header_starts_no_hand(room):
    def change(text, hand):
        header, chat = text.partition("\n")[0], ' said, "{}"' if room == "PokerStars" else ": {}"
        return text.replace("*** SUMMARY", f"Bob{chat.format(header)}\n*** SUMMARY")

    check(room, change, hands=30)


@EACH_ROOM
@pytest.mark.parametrize("ending", ["", "{0} collected 1 from pot\n"])
def test_a_hand_that_was_never_dealt_is_skipped(room, ending):
    hand = razz.Hand(razz.Rules(ante=1), [50, 50])
    hand.act(razz.Action.RAISE), hand.act(razz.Action.FOLD)
    opening = "".join(written(room, hand, [50, 50], 1).splitlines(keepends=True)[:4])
    dead = f"{opening}{ending.format('Bob')}*** SUMMARY ***\nTotal pot {len(ending[:1])} | Rake 0\n"
    assert read(dead + TEXT) == [RECORD]


@pytest.mark.parametrize(
    ("spelling", "code"),
    [
        *(("Rs. {}", "INR"), ("Rs.{}", "INR"), ("₹{}", "INR"), ("R$ {}", "BRL"), ("C${}", "CAD")),
        *(
            ("{} zł", "PLN"),
            ("{} ₽", "RUB"),
            ("{} руб.", "RUB"),
            ("CHF {}", "CHF"),
            ("{} SEK", "SEK"),
        ),
        *(("¥{}", None), ("{} kr", None), ("{}kr", None)),
    ],
)
@pytest.mark.parametrize("room", ["PokerStars", "Full Tilt"])
def test_other_currencies(room, spelling, code):
    def change(text, hand):
        return re.sub(r"\$([\d,.]*\d)", lambda amount: spelling.format(amount[1]), text)

    for record in check(room, change, hands=20):
        assert (str(record.unit), dict(record._details).get("currency")) == ("0.01", code)


def test_lakhs():
    (record,) = read(TEXT.replace("$1,020.50", "$1,01,020.50"))
    assert record.replay().stacks[0] == 10_102_050 + 305


@pytest.mark.parametrize("total", ["1.65K", "1,65k", "1.650k", "1.6k", "1.7k"])
def test_a_shortened_total(total):
    assert read(case("winamax-pot-in-k.txt").replace("1.65k", total))[0].replay().pot == 1150


@pytest.mark.parametrize(
    "opening",
    [
        "Full Tilt Hand #1001:",
        "Full Tilt Rush Hand #1001:",
        "PokerStars.fr Hand #1001:",
        "PokerStars Spiel Nr. 1001:",
        "Main PokerStars n°1001 :",
        "Mano n.º 1001 de PokerStars:",
        "Mão PokerStars #1001:",
        "Раздача PokerStars №1001:",
    ],
)
def test_headers_in_other_words(opening):
    header = HEADER.replace("PokerStars Hand #1001:", opening)
    assert read(f"{header}\n{BODY}" * 2) == [RECORD] * 2
    assert read(f"{TEXT}{header.replace('Razz', 'Stud')}\n{BODY}") == [RECORD]
    errors = []
    assert read(f"{TEXT}{header}\nPlatz 1: Ann\n", errors.append) == [RECORD]
    assert len(errors) == 1


@pytest.mark.parametrize(
    ("betting", "paid"),
    [
        ("Cy raises 15€ to 40€\nAnn calls 25€", 50),
        ("Cy raises 25€ to 50€\nAnn calls 25€", 50),
        ("Cy raises 15€ to 40€\nAnn raises 25€ to 75€\nCy raises 15€ to 90€\nAnn calls 25€", 100),
    ],
)
def test_winamax_may_leave_the_bring_in_out_of_a_raise(betting, paid):
    text = case("winamax-negative-raise.txt").replace("33.90€", f"{paid + 5}€")
    text = text.replace("Cy raises -6.10€ to 18.90€\nAnn calls 3.90€", betting)
    (record,) = read(text.replace("70.30€", f"{2 * paid + 12.5}€"))
    assert record.replay().payoffs[2] == -100 * (paid + 5)


@pytest.mark.parametrize("after", ["Dealt to Cy [Ks]", "Cy: brings in for 30", "Cy: folds"])
def test_an_all_in_player_is_folded_at_any_point(after):
    text = case("stars-all-in-player-is-folded.txt").replace("Bob: folds\n", "")
    hand = read(text.replace(after, f"{after}\nBob: folds"))[0].replay()
    assert (hand.payoffs, hand.showdown_order, hand.street) == ((60, -10, -50), (), 3)
    assert hand.view(0).sample(1).payoffs == hand.payoffs


@pytest.mark.parametrize("total", [180, 210])
def test_each_rooms_raise_after_a_short_all_in(total):
    more = total - 180
    text = case("stars-raise-after-half-bet-all-in.txt")
    text = text.replace("30 to 180\nAnn: calls 30", f"1 to {total}\nAnn: calls {30 + more}")
    text = text.replace("60 from side", f"{60 + 2 * more} from side").replace(
        "606", str(606 + 2 * more)
    )
    assert read(text)[0].replay().payoffs == (394 + more, -212 - more, -182)


def test_pokerkits_own_hands_with_short_stacks():
    """Its raises after a short all-in, and its calls of a short bring-in, are not ours."""
    game = pokerkit_table.game_of(razz.Rules(small_bet=20, ante=2, bring_in=5), tuple(Automation))
    met, before = Counter(), random.getstate()
    for seed in range(250):
        random.seed(seed)  # PokerKit shuffles with the global generator
        stacks = [
            random.choice([random.randint(4, 8), random.randint(4, 150), 400]) for _ in "abcd"
        ]
        state = game(stacks, len(stacks))
        while state.status:
            raises = random.random() < 0.45 and state.can_complete_bet_or_raise_to()
            pokerkit_table.act(state, razz.Action(1 + raises))
        history = HandHistory.from_game_state(game, state)
        history.ante_trimming_status, history.finishing_stacks = True, list(state.stacks)
        hand = read(history.dumps())[0].replay()
        assert (list(hand.stacks), hand.rake) == (state.stacks, 0)
        totals = [int(action.split()[2]) for action in history.actions if "cbr" in action]
        met.update(
            short_bring_in=hand.rules.bring_in < 5, odd=any(n % 20 and n > 40 for n in totals)
        )
    random.setstate(before)
    assert min(met.values()) >= 10, met  # neither is rare


@pytest.mark.parametrize(
    ("results", "payoffs"),
    [
        ("finishing_stacks = [411, 393, 0]", (11, -7, -4)),
        ("finishing_stacks = [408, 396, 0]", (8, -4, -4)),
        ("winnings = [18, 0, 0]", (11, -7, -4)),
        ("winnings = [12, 0, 0]", (8, -4, -4)),
        ("_razz_version = 1", (11, -7, -4)),
    ],
)
def test_results_settle_a_short_bring_in_with_no_warning(results, payoffs):
    text = case("pokerkit-short-bring-in-no-results.phh")
    assert read(f"{text}\n{results}")[0].replay().payoffs == payoffs
    with pytest.warns(UserWarning, match="called 2 or the whole 5"):
        read(text)


def test_a_new_room_is_one_new_file(tmp_path):
    (tmp_path / "acme.py").write_text("""
from razz.history.rooms._room import Room, with_bracketed_stakes
ROOM = Room(
    venue="Acme",
    name="Acme",
    opening="Acme deal #",
    read_header=lambda line: with_bracketed_stakes(line, colons=True),
)
""")
    (tmp_path / "hand.txt").write_text(TEXT.replace("PokerStars Hand", "Acme deal"), "utf-8")
    code = (
        "import razz, razz.history.rooms as rooms; rooms.__path__.append('.'); "
        "print(*(record.replay().payoffs for record in razz.read_hands('hand.txt')))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert output == "(305, -25, -310)\n"
