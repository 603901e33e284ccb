"""Graded reviews, and the coach."""

import io
import re
import sys

import pytest

import razz
from razz import Action, Rules, review
from reviewed import NAMES, played, records_of, session, text_of, with_a_blunder


def records(player, hands, **options):
    return records_of(*map(text_of, session(player, hands, **options), range(hands)))


def test_better_players_lose_less():
    expert, tight, random = (
        review(records(player, hands), "Hero", grade=True, seed=1)
        for player, hands in (("expert", 250), ("tight", 250), ("random", 150))
    )
    assert expert.loss_per_100 + expert.loss_ci95 < tight.loss_per_100 - tight.loss_ci95
    assert tight.loss_per_100 + tight.loss_ci95 < random.loss_per_100 - random.loss_ci95
    assert expert.loss_per_100 < 4
    assert expert.ungraded == 0


def test_noise_does_not_pass_for_loss():
    """One decision, graded with many seeds, loses on average no more than it truly does."""
    hand = played("9c Kd Tc Qd 8s 9d", "c f", [500, 500])
    view, action = next(records_of(text_of(hand))[0].views(0))
    advice = razz.advise(view, ["expert", "loose"], samples=300_000, seed=1)
    assert advice.method == "sampled"
    truth = (max(advice.values) - advice.values[action]) / 20
    hands = records_of(text_of(hand))
    losses = [
        review(hands, "Hero", grade=True, players="loose", seed=100 * seed).decisions[0].loss
        for seed in range(20)
    ]
    assert sum(losses) / len(losses) < truth + 0.03


def test_the_loss_of_an_action_that_the_solution_seldom_takes_is_as_unsure_as_its_value():
    hand = played("9c 3d Tc 4d Ks 2d", "c r r r f", [500, 500])
    (record,) = records_of(text_of(hand))
    view, action = list(record.views(0))[1]
    advice = razz.advise(view)
    assert (advice.method, action) == ("solved", Action.RAISE)
    assert advice.ci95[action] > 5  # half of the street's bet
    report = review([record], "Hero", grade=True, players="expert", seed=1)
    (grade,) = (decision for decision in report.decisions if decision.turn == 1)
    assert grade.ci95 == pytest.approx(advice.ci95[action] / 20, rel=0.05)


def test_a_planted_blunder_is_the_costliest():
    hands = [*records("expert", 30), *records_of(text_of(with_a_blunder(), 777))]
    calls = []
    report = review(hands, "Hero", grade=True, seed=1, progress=lambda *done: calls.append(done))
    worst = report.decisions[0]
    assert (worst.hand, worst.street, worst.action, worst.best) == (
        "777",
        7,
        Action.FOLD,
        Action.RAISE,
    )
    # A wheel cannot lose: it gave up the pot, and at most the three bets that could follow.
    pot = with_a_blunder().pot + 20
    assert pot / 20 <= worst.loss <= pot / 20 + 3
    assert worst.is_mistake
    assert [d.loss for d in report.decisions] == sorted(
        (d.loss for d in report.decisions), reverse=True
    )
    assert len(report.decisions) == sum(len(list(record.views(0))) for record in hands)
    assert report.loss_per_100 == pytest.approx(100 * sum(d.loss for d in report.decisions) / 31)
    assert calls[-1] == (31, 31)
    assert report == review(hands, "Hero", grade=True, seed=1, threads=1)


def test_grades_use_only_what_the_player_knew():
    hands = session("loose", 12, ["loose", "caller"])
    seen, everything = (
        review(
            records_of(*(text_of(h, n, viewer=viewer) for n, h in enumerate(hands))),
            "Hero",
            grade=True,
            seed=1,
        )
        for viewer in (0, "dealer")
    )
    assert [(d.best, d.loss) for d in seen.decisions] == [
        (d.best, d.loss) for d in everything.decisions
    ]


def test_decisions_with_unknown_cards_are_counted_apart():
    report = review(records("tight", 5), "Ann", grade=True)
    assert (report.decisions, report.loss_per_100) == ((), None)
    assert report.ungraded >= 5


@pytest.mark.parametrize("tie_break", ["low_suit", "high_suit", "seat"])
@pytest.mark.parametrize("forfeit", [0, 2])
def test_a_tied_board_that_leaves_before_anyone_opens(tie_break, forfeit):
    """Seats 0 and 2 tie, and the room's rule shows only in who is asked next."""
    cards = "Ah Ad Ac 9s 9c 9d 2d 4c 2h 3c 4h 3s"
    hand = razz.Hand(Rules(tie_break=tie_break), [500] * 3, deck=cards, seed=1)
    while hand.street == 3:
        hand.act(Action.CALL)
    hand.forfeit(forfeit)
    name = NAMES[hand.actor]
    while not hand.is_over:
        hand.act(Action.CALL)
    report = review(records_of(text_of(hand, viewer="dealer")), name, grade=True, seed=1)
    assert sorted(decision.street for decision in report.decisions) == [3, 4, 5, 6, 7]


def test_an_opener_that_no_rule_gives_is_reported_and_the_rest_are_graded(run, tmp_path):
    """Three boards tie, and the one that opens is in the middle by suit and by seat."""
    hand = played("Ah Ad Ac 9s 9c 9d 2c 2d 2h 3c 3d 3h 5c Tc Jc", "ccc" * 5, [500] * 3)
    checks = [f"{name}: checks \n" for name in NAMES[:3]]
    text = text_of(hand, 777, viewer="dealer")
    text = text.replace("".join(checks), "".join(checks[1:] + checks[:1]), 1)
    with pytest.warns(UserWarning, match="hand 777, fourth street: a decision is not graded"):
        report = review(records_of(text), "Ann", grade=True, seed=1)
    assert (len(report.decisions), report.ungraded) == (4, 1)
    (tmp_path / "a.txt").write_text(text)
    status, output, errors = run("review", tmp_path, "--player", "Ann", "--grade")
    assert (status, "4 decisions graded" in output, "hand 777" in errors) == (0, True, True)


def test_of_two_players_files_the_one_with_the_cards_is_graded():
    mine, theirs = (text_of(with_a_blunder(), viewer=seat) for seat in (0, 1))
    for texts in ((mine, theirs), (theirs, mine)):
        report = review(records_of(*texts), "Hero", grade=True, seed=1)
        assert (report.hands, report.ungraded, report.decisions[0].street) == (1, 0, 7)


def test_the_command_lists_the_blunder(run, tmp_path):
    (tmp_path / "a.txt").write_text(text_of(with_a_blunder(), 777))
    output = run("review", tmp_path, "--player", "Hero", "--grade", "--seed", 1)[1]
    assert re.search(r"777 +seventh +\(As 2s\) 3s 4h 5h Kh \(Kd\) +fold +raise", output)


def test_every_real_hand_is_reviewed_and_graded(real_hands, run):
    for folder in sorted(path for path in real_hands.iterdir() if path.is_dir()):
        hands, graded = list(razz.read_hands(folder)), 0
        for player in sorted({name for record in hands for name in record.players}):
            report = review(hands, player, grade=True, seed=1)
            own = [(r, r.players.index(player)) for r in hands if player in r.players]
            views = [view for record, seat in own for view, _ in record.views(seat)]
            assert report.hands == len(own)
            assert len(report.decisions) == sum(
                None not in sum(view.boards, view.hole) for view in views
            )
            graded += len(report.decisions)
        assert graded > 4
        assert run("review", folder, "--player", player, "--grade")[::2] == (0, "")


def test_a_coach_judges_each_decision_and_changes_no_card(run, monkeypatch):
    outputs = []
    for flags in (["--coach"], []):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"c" * 40)))
        outputs.append(run("play", "tight", "loose", "--seed", 3, "--hands", 2, *flags)[1])
    game, _, summary = outputs[0].rpartition("\nCoach: ")
    assert re.sub("  Coach: .*\n", "", game) == outputs[1]
    verdicts = re.findall("  Coach: (.*)", game)
    assert len(verdicts) == game.count("[q]uit > c") - game.count("[n]ext")
    losses = [float(found[1]) for text in verdicts if (found := re.search(r", by ([\d.]+)", text))]
    assert summary.startswith(f"{len(verdicts) - len(losses)} of your {len(verdicts)} decisions")
    assert float(re.search(r"cost about ([\d.]+) chips", summary)[1]) == pytest.approx(
        sum(losses), abs=0.4
    )
    # With A-K down and 7-J-J up, against a low board that bets, a call throws a big bet away.
    assert "Hand 2, fifth street: fold was better than call, by 20.0." in summary
