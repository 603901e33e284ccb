"""Which hands a review counts, in what order and at what value, whoever's files they come from."""

import random
from datetime import datetime, timedelta
from itertools import accumulate

import pytest

import razz
from razz import Rules, Table, review
from razz.cli import _workers
from reviewed import played, records_of, session, text_of

NOON = datetime(2025, 3, 1, 12)


def steal(cards="Ac 5d 2c 6d 4c Kd", stacks=(100, 100), line="c r f", **options):
    options = {"viewer": 0, "players": ["Hero", "Ann"], "id": 7, "time": NOON, **options}
    return razz.format_hand(played(cards, line, stacks), **options)


@pytest.mark.parametrize(
    ("other", "hands"),
    [
        ({}, 1),
        ({"viewer": 1}, 1),
        ({"viewer": None}, 1),
        ({"format": "phh"}, 1),
        ({"time": NOON + timedelta(seconds=9)}, 2),
        ({"id": 8}, 2),
        ({"players": ["Hero", "Bob"]}, 2),
        ({"stacks": (100, 90)}, 2),
        ({"line": "c r r f"}, 2),
        ({"cards": "Ac 5d 3c 6d 4c Kd"}, 2),
        ({"cards": "Ac 5d 2c 6d 4h Kd"}, 2),
    ],
    ids=str,
)
def test_a_hand_is_known_by_all_of_its_facts(other, hands):
    assert review(records_of(steal()) + records_of(steal(**other)), "Hero").hands == hands


def test_each_players_file_with_no_times():
    hands = session("tight", 1500, ["tight"])
    files = [
        text_of(hand, number, viewer=viewer, time=None)
        for viewer in (0, 1)
        for number, hand in enumerate(hands)
    ]
    report = review(records_of(*files), "Hero")
    assert (report.hands, report.totals["chips"].net) == (1500, sum(h.payoffs[0] for h in hands))


@pytest.mark.parametrize("timed", [True, False])
def test_the_graph_does_not_depend_on_the_order_of_reading(timed):
    hands, start = (
        session("loose", 4500, ["tight"]),
        datetime(2024, 3, 9),
    )  # over a change of clocks
    times = [start + timedelta(minutes=n) if timed else None for n in range(len(hands))]
    records = records_of(*(text_of(hand, n + 2, time=times[n]) for n, hand in enumerate(hands)))
    random.Random(1).shuffle(records)
    points = review(records, "Hero").over_time["chips"]
    nets = list(accumulate(hand.payoffs[0] for hand in hands))
    assert [net for _, net, _ in points] == [nets[count - 1] for count, _, _ in points]
    assert (points[-1][0], 1000 < len(points) <= 2000) == (4500, True)


def all_ins(showdown):
    """The two players' files and the dealer's. A hand that has lost is mucked, if it may be."""
    table, files = Table(Rules(), 2, showdown=showdown, seed=1), {0: [], 1: [], "dealer": []}
    for _ in range(150):
        for seat in (0, 1):
            table.stacks[seat] is None or table.leave(seat)
            table.sit(seat, 22)
        table.start_hand()
        while wait := table.waiting_for:
            view = table.view(wait[1])
            if wait[0] == "action":
                table.act(view.legal_actions[-1], view.seat)
                continue
            shown = [razz.evaluate(event.cards) for event in view.events if event.kind == "show"]
            has_lost = shown and shown[0] < razz.evaluate(view.hole + view.boards[view.seat])
            table.muck(view.seat) if has_lost else table.show(view.seat)
        for viewer, texts in files.items():
            texts.append(table.history(viewer))
    return [records_of(*texts) for texts in files.values()]


def test_an_all_in_is_adjusted_whoever_wins_or_not_at_all():
    def expected(records):
        report = review(records, "Player1")
        assert report.over_time["chips"][-1][2] == pytest.approx(report.totals["chips"].expected)
        return report.totals["chips"].expected

    mine, theirs, dealers = all_ins("cash")
    nets, true = [record.replay().payoffs[0] for record in mine], expected(dealers)
    assert expected(mine) == expected(theirs) == sum(nets) != pytest.approx(true, abs=1)
    assert [expected([record]) for record in mine] == nets
    assert expected(mine + dealers) == expected(dealers + mine) == pytest.approx(true)
    assert list(map(expected, all_ins("ask"))) == pytest.approx([true] * 3)


def test_grades_count_the_rake():
    """A call of 20 wins 44 from a sure loser, less the rake."""
    cards, line = "As 6d 2s 6c 3s Kd 4h Kc 5h Qc Kh Qd Jd 6h", "c c / c c / c c / c c / c r f"
    losses = []
    for rules in (Rules(), Rules(rake_bps=2500), Rules(rake_bps=2500, rake_cap=2)):
        hands = [
            played(cards, line, [27, 500], rules),
            played(cards, line[:-1] + "c", [27, 500], rules),
        ]
        report = review(records_of(*map(text_of, hands, (2, 3))), "Hero", grade=True, seed=1)
        losses.append(20 * max(d.loss for d in report.decisions if d.hand == "2" and d.street == 7))
    assert losses == pytest.approx([34, 34 - 54 // 4, 34 - 2], abs=0.3)


def test_grades_take_the_bring_in_from_the_games_other_hands():
    rules = Rules(bring_in=1)
    completed = played("Kc 5d Qc 6d Ks 4d", "r r f", [100, 100], rules)
    posted = played("Ac 5d 2c 6d 4c Kd", "c r f", [100, 100], rules)

    def loss(*texts):
        report = review(records_of(*texts), "Hero", grade=True, seed=1)
        return next(d.loss for d in report.decisions if (d.hand, d.turn) == ("2", 0))

    from_the_room = loss(text_of(completed, 2), text_of(posted, 3))
    assert from_the_room == pytest.approx(loss(text_of(completed, 2, format="phh")), abs=0.03)
    assert from_the_room > loss(text_of(completed, 2)) + 0.1


@pytest.mark.parametrize("step", ["__init__", "submit"])
@pytest.mark.parametrize("error", [NotImplementedError("no sem_open"), OSError(11, "no processes")])
def test_a_review_goes_on_where_no_process_can_start(run, tmp_path, monkeypatch, step, error):
    def fail(*_, **__):
        raise error

    hands = session("loose", 60, ["tight"])
    (tmp_path / "a.txt").write_text("".join(map(text_of, hands, range(60))))
    command = ("review", tmp_path / "a.txt", "--player", "Hero", "--json", "--threads")
    monkeypatch.setattr(_workers, "_HANDS_ALONE", 5)
    monkeypatch.setattr(_workers, "_HANDS_IN_A_TASK", 7)
    monkeypatch.setattr(f"concurrent.futures.ProcessPoolExecutor.{step}", fail)
    assert run(*command, 2) == run(*command, 1)


def test_a_name_in_two_seats_is_not_taken_for_the_first():
    records = records_of(steal(id=8)) + records_of(steal(format="phh", players=["Hero"] * 2))
    with pytest.warns(UserWarning, match="hand 7 is left out: two seats are called 'Hero'"):
        assert review(records, "Hero").hands == 1
