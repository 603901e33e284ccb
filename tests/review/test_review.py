"""Reviews, beside figures that are counted again from the hands."""

import json
import pickle
import random
import statistics
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import accumulate

import pytest

import razz
from paths import DATA, EXAMPLES
from razz import Action, Rules, review
from razz.cli import _workers
from reviewed import played, records_of, session, text_of
from room_writer import ROOMS, room_hands, written
from tables import cards_by_seat, random_hand, random_style

HANDS = session("loose", 400, ["tight", "random", "loose"], stacks=[45, 300, 300, 70])
TEXTS = [text_of(hand, 5 * number) for number, hand in enumerate(HANDS)]
RECORDS = records_of(*TEXTS)


def test_results_are_those_of_the_hands():
    report = review(RECORDS, "Hero")
    results = [100 * hand.payoffs[0] / 20 for hand in HANDS]
    assert (report.player, report.hands, list(report.totals)) == ("Hero", 400, ["chips"])
    assert report.totals["chips"].net == sum(hand.payoffs[0] for hand in HANDS)
    assert report.big_bets_per_100 == pytest.approx(statistics.mean(results))
    assert report.ci95 == pytest.approx(1.96 * statistics.stdev(results) / 20, rel=1e-4)
    assert (report.decisions, report.loss_per_100, report.seed) == ((), None, None)

    def nets(groups):
        return {name: (one.hands, one.totals["chips"].net) for name, one in groups.items()}

    def counted(key):
        groups = {}
        for number, hand in enumerate(HANDS):
            groups.setdefault(key(number, cards_by_seat(hand)[0]), []).append(hand.payoffs[0])
        return {name: (len(payoffs), sum(payoffs)) for name, payoffs in groups.items()}

    assert nets(report.by_door) == counted(lambda _, cards: razz.format_cards(cards[2:3])[0])
    assert nets(report.by_street) == counted(lambda _, cards: len(cards))
    assert nets(report.by_month) == counted(lambda n, _: f"{RECORDS[n].time:%Y-%m}")
    assert nets(report.by_stake) == counted(lambda *_: "10/20 chips")
    assert "".join(report.by_door) == "A23456789TJQK"


@pytest.mark.parametrize(
    ("doors", "line", "rates"),
    [
        # The king brings in. In order: entering, completing, stealing, defending, showing down.
        ("2 K", "c r f", (1, 1, 1, None, 0)),
        ("2 K", "c f", (0, 0, 0, None, 0)),
        ("K 2", "c r f", (0, 0, None, 0, 0)),
        ("K 2", "c r r f", (1, 0, None, 1, 0)),
        ("K 2", "r f", (1, 1, None, None, 0)),
        ("2 K", "r f", (0, None, None, None, 0)),
        ("2 3 4 K", "c r f f f", (1, 1, None, None, 0)),
        ("2 3 K 4", "c f r f f", (1, 1, 1, None, 0)),
        ("2 3 K 4", "c c r f f f", (1, 1, None, None, 0)),
        ("K 2 3 4", "c r f f f", (0, 0, None, None, 0)),
        ("K 2 3 4", "c f r f f", (0, 0, None, 0, 0)),
        ("K 2 3", "c r c f r f", (0, 0, None, None, 0)),
        ("K 2", "c c cc cc cc cc", (0, 0, None, None, 1)),
    ],
)
def test_habits(doors, line, rates):
    seats = len(doors.split())
    holes = " ".join(rank + suit for suit in "cd" for rank in "6789"[:seats])
    hand = played(f"{holes} {doors.replace(' ', 's ')}s", line, [99] * seats)
    report = review(records_of(text_of(hand)), "Hero")
    assert report.rates == rates
    assert report.chances == tuple(rate is not None for rate in rates)


def test_expected_winnings_share_each_pot_by_equity():
    """All three are all-in on third street, for a main pot of 9 and a side pot of 8."""
    hand = played("As 2d 3h 4s 5d 9h 7s 8d Th", "c c c", [7, 3, 8])
    assert [(pot.amount, pot.seats) for pot in hand.pots] == [(9, (0, 1, 2)), (8, (0, 2))]
    cards = ["As 4s 7s", "2d 5d 8d", "3h 9h Th"]
    main = razz.equity(cards, method="exact").equity[0]
    side = razz.equity(cards[::2], dead=cards[1]).equity[0]
    totals = review(records_of(text_of(hand)), "Hero").totals["chips"]
    assert totals.expected == pytest.approx(9 * main + 8 * side - 7)
    assert totals.net == hand.payoffs[0]


def test_expected_winnings_are_fair_and_steadier():
    rules, luck, results = Rules(rake_bps=500), [], []
    for hand in session("caller", 500, ["loose", "caller"], stacks=[12, 35, 25], rules=rules):
        totals = review(records_of(text_of(hand)), "Hero").totals["chips"]
        luck.append(float(totals.net) - totals.expected)
        results.append((float(totals.net), totals.expected))
    assert abs(statistics.mean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5
    net, expected = map(statistics.stdev, zip(*results, strict=True))
    assert expected < 0.9 * net


def test_with_no_all_in_what_was_won_is_what_was_expected():
    totals = review(records_of(*map(text_of, session("loose", 50), range(50))), "Hero").totals
    assert totals["chips"].expected == totals["chips"].net != 0


def test_winnings_come_in_order_of_time_however_they_are_read():
    shuffled = random.Random(1).sample(RECORDS, len(RECORDS))
    points = review(shuffled, "Hero").over_time["chips"]
    assert [net for _, net, _ in points] == list(accumulate(hand.payoffs[0] for hand in HANDS))


def test_a_long_course_is_kept_in_few_points(monkeypatch):
    monkeypatch.setattr("razz._review.over_time._MOST_POINTS", 20)
    points = review(RECORDS, "Hero").over_time["chips"]
    nets = list(accumulate(hand.payoffs[0] for hand in HANDS))
    assert 10 <= len(points) <= 20
    assert points[-1][0] == 400
    assert [net for _, net, _ in points] == [nets[hands - 1] for hands, _, _ in points]


def test_a_hand_in_two_files_counts_once(tmp_path, run):
    """Another player's file of it, a conversion and a copy with no number are all the same hand."""
    (tmp_path / "mine.txt").write_text("".join(TEXTS[:5]))
    (tmp_path / "anns.txt").write_text(text_of(HANDS[1], 5, viewer=1))
    razz.write_hands(tmp_path / "converted.phhs", RECORDS[3:6])
    unnumbered = razz.format_hand(HANDS[9], viewer=0, format="phh", players=["Hero", *"abc"])
    for name in ("one.phh", "two.phh"):
        (tmp_path / name).write_text(unnumbered)
    report = review(razz.read_hands(tmp_path), "Hero")
    assert (report.hands, report.repeated) == (7, 4)
    summary = run("replay", tmp_path, "--summary")[1]
    assert next(line.split() for line in summary.splitlines() if "Hero" in line)[2] == "7"
    assert summary.endswith("11 hands replayed, 4 of them repeated and counted once.\n")


@pytest.mark.parametrize("fields", ["", "day = 2\nmonth = 3\nyear = 2001\nevent = 'Final'\n"])
def test_a_hand_and_its_conversion_to_text_count_once(run, tmp_path, fields):
    for number, hand in enumerate(HANDS[:30]):
        text = text_of(hand, number, format="phh", time=None, viewer="dealer")
        (tmp_path / f"{number}.phh").write_text(fields + text)
    assert run("replay", tmp_path, "--out", tmp_path / "all.txt")[::2] == (0, "")
    report = review(razz.read_hands(tmp_path), "Hero")
    assert (report.hands, report.repeated) == (30, 30)


def test_hands_that_share_only_a_number_or_only_their_play_all_count():
    as_phh = [text_of(hand, 1, format="phh", time=None) for hand in HANDS[:9]]
    records = [record for text in as_phh for record in records_of(text)]
    assert review(records, "Hero").hands == 9
    assert review(records_of(*(text_of(HANDS[0], n) for n in range(9))), "Hero").hands == 9


def test_currencies_and_kinds_of_chips_stay_apart(run, tmp_path):
    hand, stacks = next(h for h in room_hands(1) if h[0].payoffs[0] > 0 and len(h[1]) == 2)
    stars, tilt, winamax = (written(room, hand, stacks, n) for n, room in enumerate(ROOMS))
    euros = written("Winamax", hand, stacks, 3, "€")
    texts = {
        "play money": [stars, euros.replace("UTC\n", "UTC\nTable: 'A' 6-max (play money)\n")],
        "tournament chips": [
            stars.replace(
                "#0:  Razz Limit ", "#4: Tournament #9, $1+$0.10 USD Razz Limit - Level II "
            ),
            tilt.replace("Table A - b", "$5 Sit & Go (243603), Table 1"),
            winamax.replace("CashGame", 'Tournament "X" buyIn: 4€ + 1€ level: 1'),
        ],
        "EUR": [euros.replace("#3", "#5")],
        "USD": [written("Full Tilt", hand, stacks, 6, "$")],
        "chips": [text_of(hand, 7, players=["Bob", "Ann"])],
    }
    (tmp_path / "all.txt").write_text(
        "".join(text for same in texts.values() for text in same), "utf-8"
    )
    records = list(razz.read_hands(tmp_path / "all.txt"))
    assert [record.currency for record in records] == [None] * 5 + ["EUR", "USD", None]
    razz.write_hands(tmp_path / "all.phhs", records)
    assert run("replay", tmp_path / "all.phhs", "--out", tmp_path / "mixed.txt")[::2] == (0, "")
    for name in ("all.txt", "all.phhs", "mixed.txt"):
        totals = review(razz.read_hands(tmp_path / name), "Bob").totals
        assert {kind: one.hands for kind, one in totals.items()} == {
            k: len(v) for k, v in texts.items()
        }
        won = hand.payoffs[0]
        assert totals["play money"].net == won + Decimal(won) / 100
        assert (totals["USD"].net, totals["tournament chips"].net) == (Decimal(won) / 100, 3 * won)
        rows = map(
            json.loads, run("replay", tmp_path / name, "--summary", "--json")[1].splitlines()
        )
        assert {row["kind"]: row["hands"] for row in rows if row["player"] == "Bob"} == {
            k: len(v) for k, v in texts.items()
        }


def test_a_record_says_when_and_where():
    (stars,) = razz.read_hands(EXAMPLES / "pokerstars.txt")
    assert (stars.time, stars.venue, stars.currency) == (
        datetime(2024, 3, 9, 21, 5, 10),
        "PokerStars",
        "USD",
    )
    phh = razz.format_hand(HANDS[0], viewer=0, format="phh")
    for fields, time in (("", None), ("day = 2\nmonth = 3\nyear = 2001\n", datetime(2001, 3, 2))):
        (record,) = records_of(fields + "venue = 5\n" + phh)
        assert (record.time, record.venue, record.currency) == (time, None, None)
    assert records_of(text_of(HANDS[0], time=None))[0].time is None


def test_a_record_gives_the_views_that_each_seat_had():
    """Rooms break ties in their own ways, and say nothing of it."""
    rng, fields = random.Random(1), ("hole", "boards", "pot", "stacks", "actor", "street")
    for _ in range(150):
        hand, choose, turns = random_hand(rng)[0], random_style(rng), []
        while not hand.is_over:
            turns.append((hand.view(hand.actor), choose(hand.legal_actions)))
            hand.act(turns[-1][1])
        (record,) = records_of(text_of(hand, viewer="dealer"))
        for seat in range(len(hand.stacks)):
            own = [turn for turn in turns if turn[0].seat == seat]
            for (view, action), (then, taken) in zip(record.views(seat), own, strict=True):
                assert [getattr(view, name) for name in fields] == [
                    getattr(then, name) for name in fields
                ]
                # Nor do they give the size of a bring-in that was not posted in full.
                assert view.to_call == then.to_call or not then.wagers
                assert action is Action(taken)
                assert view.sample(1).actor == seat
    with pytest.raises(razz.RazzError, match="seat must be 0 to 3, not 4"):
        RECORDS[0].views(4)
    assert {view.hole[0] for view, _ in RECORDS[0].views(1)} == {None}


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(razz.RazzError, match="called 'hero'; the nearest names are 'Hero', "):
        review(RECORDS, "hero")
    with pytest.raises(razz.RazzError, match="there are no hands to review"):
        review([], "Hero")


@pytest.mark.parametrize(
    ("arguments", "options", "error"),
    [
        (("hands.txt", "Hero"), {}, TypeError),
        ((HANDS, "Hero"), {}, TypeError),
        ((RECORDS, 0), {}, TypeError),
        ((RECORDS, "Hero"), {"grade": "no"}, TypeError),
        ((RECORDS, "Hero"), {"progress": 1}, TypeError),
        ((RECORDS, "Hero"), {"seed": -1}, razz.RazzError),
        ((RECORDS, "Hero"), {"threads": 0}, razz.RazzError),
    ],
)
def test_bad_arguments(arguments, options, error):
    with pytest.raises(error):
        review(*arguments, **options)


def test_a_stored_report_opens():
    report = pickle.loads((DATA / "report-version-1.pickle").read_bytes())
    now = review(RECORDS[:20], "Hero")
    assert (report.totals, report.rates) == (now.totals, now.rates)
    for door, results in report.by_door.items():
        assert results == replace(now.by_door[door], ci95=results.ci95)
    assert report.decisions[0].record.id == report.decisions[0].hand


def test_the_command_reports_damage_and_goes_on(run, tmp_path):
    cut = razz.format_hand(
        razz.Hand(Rules(), [9, 9], seed=1), viewer=0, format="phh", players=["Hero", "b"]
    )
    (tmp_path / "a.phh").write_text(cut)
    (tmp_path / "b.txt").write_text(
        TEXTS[0] + TEXTS[1].replace("Total pot ", "Total pot 9") + TEXTS[2] * 2
    )
    status, output, errors = run("review", tmp_path, "--player", "Hero")
    assert (status, errors.count("\n")) == (1, 1)
    assert "b.txt:" in errors
    assert output.startswith("Hero: 2 hands, ")
    assert output.endswith(
        "4 hands read, 1 of them repeated and counted once, 1 unfinished, 1 damaged and left out.\n"
    )
    assert run("review", tmp_path / "none", "--player", "Hero")[:2] == (2, "")
    assert (
        "end the name with .html"
        in run("review", tmp_path, "--player", "x", "--html", tmp_path / "b.txt")[2]
    )


def test_json_has_the_reports_fields(run, tmp_path):
    (tmp_path / "a.txt").write_text(TEXTS[0])
    fields = json.loads(run("review", tmp_path, "--player", "Hero", "--json")[1])
    report = review(RECORDS[:1], "Hero")
    assert fields.keys() == vars(report).keys()
    assert (fields["ci95"], fields["rates"]) == (None, report.rates._asdict())
    assert fields["by_stake"]["10/20 chips"]["totals"]["chips"]["net"] == str(HANDS[0].payoffs[0])


def test_other_processes_read_just_as_one_does(run, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("".join(TEXTS).replace("Total pot 1", "Total pot 91", 3))
    razz.write_hands(tmp_path / "b.phhs", RECORDS[::9])
    (tmp_path / "c.txt").write_text("no hands")
    monkeypatch.setattr(_workers, "_HANDS_ALONE", 50)
    monkeypatch.setattr(_workers, "_HANDS_IN_A_TASK", 30)
    arguments = ("review", tmp_path, tmp_path / "c.txt", "--player", "Hero", "--json", "--threads")
    alone = run(*arguments, 1)
    assert alone == run(*arguments, 2)
    assert alone[2].count("\n") == 4


def test_a_plot_and_a_page_keep_names_as_text(run, tmp_path):
    name = "</script><b>$\\frac$\x1b[2J"
    text = text_of(HANDS[0], format="phh", players=[name, *"abc"])
    (tmp_path / "a.phh").write_text(text + 'currency = "<i>$^$"\n')
    files = ("--plot", tmp_path / "a.svg", "--html", tmp_path / "a.html")
    status, output, _ = run("review", tmp_path / "a.phh", "--player", name, *files)
    assert (status, "\x1b" in output) == (0, False)
    page = (tmp_path / "a.html").read_text("utf-8")
    assert page.count("</script>") == 2
    assert "<b>" not in page
    assert "all-in expected" in (tmp_path / "a.svg").read_text("utf-8")
