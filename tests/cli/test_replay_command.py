"""razz replay's equities, pot odds and summaries."""

import json
import random
import subprocess
import sys
from collections import Counter

import pytest

import razz
from equity_oracle import Player, brute_force
from paths import DATA
from phh_sample import SAMPLE as SIDE_POT
from phh_writer import phh
from room_sample import SAMPLE, TEXT
from tables import DECISIONS, cards_by_seat, random_hand, random_style


def test_each_streets_equity_uses_the_cards_dead_by_then(run):
    streets = json.loads(run("replay", SAMPLE, "--equity", "--json")[1])["streets"]
    assert [(s["street"], razz.format_cards(s["dead"])) for s in streets] == [
        (3, ""),
        *((street, "Qh") for street in (4, 5, 6, 7)),
    ]
    assert streets[0]["equity"] == pytest.approx(razz.equity(["A46", "xxQ", "A85"]).equity)
    own, theirs = brute_force([Player("A467K"), Player("A8593")], "Q")[0]
    assert streets[2]["equity"] == [pytest.approx(own), None, pytest.approx(theirs)]
    assert streets[4]["equity"] == [1, None, 0]
    line = f"Equity: Zoë {own:.1%}, Ann folds [x] {theirs:.1%} (dead: Qh)"
    assert line in run("replay", SAMPLE, "--equity")[1]


def test_pot_odds(run):
    lines = run("replay", SAMPLE, "--equity")[1].splitlines()
    # Three antes of 10, a bring-in of 15 and a completion to 50 make 95; then Zoë calls.
    assert "  Zoë calls 0.50 (pot odds 1.9 to 1: a call needs 34.5%)" in lines
    assert "  Ann folds (pot odds 4.1 to 1: a call needs 19.4%)" in lines
    assert {"  Ann brings in for 0.15", "  Zoë bets 0.50", "  Zoë checks"} < set(lines)


def test_any_hand_can_be_reviewed(run, tmp_path):
    hands = [razz.play_hand(["caller"] * 7 + ["random"], seed=1, number=n) for n in range(2)]
    razz.write_hands(tmp_path / "a.phhs", [*hands, razz.Hand(razz.Rules(), [9, 9])])
    status, output, _ = run("replay", tmp_path, SIDE_POT, "--equity")
    assert (status, output.count("Equity"), "community" in output) == (0, 16, True)


def test_a_summary_keeps_chips_and_money_apart(run, tmp_path):
    (tmp_path / "next.txt").write_text(TEXT.replace("#1001", "#1002"), "utf-8")
    arguments = ("replay", SAMPLE, SIDE_POT, tmp_path, SAMPLE, "--summary")
    rows = [json.loads(line) for line in run(*arguments, "--json")[1].splitlines()]
    common = {"player": "Zoë", "unit": "1", "currency": None, "kind": "chips"}
    assert [row for row in rows if row["player"] == "Zoë"] == [
        common
        | dict.fromkeys(("hands", "reached_showdown", "won"), 1)
        | {"net": 12, "big_bets_per_100": 60},
        common
        | dict.fromkeys(("hands", "reached_showdown", "won"), 2)
        | {"net": 610, "unit": "0.01", "currency": "USD", "kind": "USD", "big_bets_per_100": 305},
    ]
    table = [line.split() for line in run(*arguments)[1].splitlines()]
    assert ["Ann", "USD", "2", "0", "0", "-0.50", "-25.0"] in table


@pytest.mark.parametrize("arguments", [["-"], []])
def test_standard_input(arguments):
    command = [sys.executable, "-m", "razz", "replay", "--json", *arguments]
    output = subprocess.check_output(command, input=TEXT.encode("utf-16"))
    assert json.loads(output) == {
        "id": "1001",
        "players": ["Zoë", "Ann", "Ann folds [x]"],
        "payoffs": [305, -25, -310],
        "rake": 30,
        "unit": "0.01",
    }


def test_an_empty_folder_says_so(run, tmp_path):
    assert run("replay", tmp_path) == (2, "", f"razz: {tmp_path}: no Razz hands\n")


def test_a_summary_adds_whole_dollars_to_cents(run, tmp_path):
    (tmp_path / "a.phh").write_text(SIDE_POT.read_text("utf-8") + 'currency = "USD"', "utf-8")
    table = [line.split() for line in run("replay", tmp_path, SAMPLE, "--summary")[1].splitlines()]
    assert [row[1:6] for row in table if row[:1] == ["Zoë"]] == [["USD", "2", "2", "2", "+15.05"]]


def test_equity_says_when_it_is_of_the_main_pot_alone(run):
    assert run("replay", SIDE_POT, "--equity")[1].count("Equity in the main pot: Zoë") == 4


def test_a_street_that_is_half_dealt_has_no_equity(run, tmp_path):
    actions = "d dh p1 Ac2c3c; d dh p2 Ad2d4d; d dh p3 Ah2hKh; p3 pb; p1 cc; p2 cc; d dh p1 5c"
    (tmp_path / "a.phh").write_text(phh([99] * 3, [*actions.split("; "), "d dh p2 5d"]))
    streets = json.loads(run("replay", tmp_path, "--equity", "--json")[1])["streets"]
    assert [street["street"] for street in streets] == [3]


def test_untrimmed_antes_are_all_there_to_be_won(run):
    # One player's ante of 60 and the bring-in of 5 make 65, against a call of 5 or 10.
    lines = run("replay", DATA / "untrimmed-antes.phh", "--equity")[1].splitlines()
    assert "  p2 completes to 10 (pot odds 13.0 to 1: a call needs 7.1%)" in lines
    assert "  p3 folds (pot odds 7.5 to 1: a call needs 11.8%)" in lines


def test_pot_odds_are_what_a_call_would_win():
    """The judge: every pot that the caller could still share, summed from the events."""
    rng, short = random.Random(1), 0
    for _ in range(150):
        hand, choose, expected = random_hand(rng)[0], random_style(rng), []
        while not hand.is_over:
            paid = Counter()
            for event in hand.events:
                paid[event.seat] += -event.amount if event.kind == "return" else event.amount
            opened = any(event.kind in DECISIONS for event in hand.events)
            prize = sum(min(chips, paid[hand.actor] + hand.to_call) for chips in paid.values())
            if opened and hand.to_call:
                expected.append((prize / hand.to_call, hand.to_call / (prize + hand.to_call)))
                short += prize < hand.pot
            hand.act(choose(hand.legal_actions))
        assert list(razz._core.hindsight(hand, False, ("sample", 1, 0, 1))[2].values()) == expected
    assert short  # some callers could not win the whole pot


def test_who_is_live_and_what_is_dead_at_a_community_card(run, tmp_path):
    def fold_one(view):
        return 0 if (view.seat, view.street) == (0, 6) else 1

    rules = razz.Rules(free_fold=True)
    hand = razz.play_hand([fold_one] * 8, seed=1, number=0, rules=rules)
    assert hand.view(None).community is not None
    razz.write_hands(tmp_path / "a.phh", hand)
    streets = json.loads(run("replay", tmp_path, "--equity", "--json")[1])["streets"]
    assert [[share is None for share in street["equity"]] for street in streets[3:]] == [
        [False] * 8,
        [True] + [False] * 7,
    ]
    assert streets[4]["dead"] == cards_by_seat(hand)[0]
