"""Fitting a style, and what a review does with it."""

import json
import pickle
from functools import cache

import numpy as np
import pytest

import razz
from razz import Action, fit, review
from reviewed import played, records_of, session, text_of, with_a_blunder
from strategies import EXPERT

FISH = {"looseness": 0.6, "aggression": -0.4, "noise": 0.2}


def seen_by(viewer, hands):
    return records_of(*(text_of(hand, n, viewer=viewer) for n, hand in enumerate(hands)))


@cache
def hands_of_the_fish():
    """As its opponent's room writes them."""
    return seen_by(1, session(EXPERT.with_style(**FISH), 4000))


def cards_of(hand, seat):
    view = hand.view(seat)
    return [*view.hole, *view.boards[seat]]


def size_of(style):
    return max(np.abs(setting).max() for setting in style.values())


def test_a_style_is_recovered_with_most_of_its_cards_unseen():
    hands = hands_of_the_fish()
    shown = sum(None not in record.replay().view(0).hole for record in hands)
    assert shown < len(hands) / 2
    told = []
    found = fit(hands, "Hero", progress=lambda *both: told.append(both))
    assert dict(found.style) == pytest.approx(FISH, abs=0.06)
    assert found == EXPERT.with_style(**found.style) == fit(iter(hands), "Hero", threads=1)
    assert told[-1] == (4000, 4000)
    assert size_of(fit(hands, "Ann").style) < 0.05


def test_a_style_by_street_is_recovered_at_a_full_table():
    looseness = (0.8, 0.4, 0, -0.4, 0.4)
    hands = session(EXPERT.with_style(looseness=looseness), 4000, ["expert"] * 3)
    assert fit(seen_by(1, hands), "Hero").style.looseness == pytest.approx(looseness, abs=0.2)


def test_losers_who_muck_do_not_make_a_player_seem_honest():
    """The room shows only winners' cards, which are seldom bluffs."""
    style, hands = {"looseness": 0.5, "aggression": 0.5, "noise": 0.0}, []
    players = [EXPERT.with_style(**style), EXPERT.with_style(looseness=1)]
    for seed in range(3000):
        hand = razz.Hand(razz.Rules(), [500] * 2, seed=seed, showdown="ask")
        while hand.actor is not None:
            hand.act(razz.decide(players[hand.actor], hand.view(hand.actor)))
        while not hand.is_over:
            seat, cards = hand.waiting_for[1], [cards_of(hand, seat) for seat in (0, 1)]
            loses = razz.evaluate(cards[seat]) > razz.evaluate(cards[1 - seat])
            hand.muck(seat) if loses else hand.show(seat)
        hands.append(hand)
    assert dict(fit(seen_by(1, hands), "Hero").style) == pytest.approx(style, abs=0.06)


@pytest.mark.parametrize("player", ["random", "caller", "expert"])
def test_fifteen_hands_stay_near_the_expert(player):
    style = fit(seen_by(0, session(player, 15)), "Hero").style
    assert size_of(style) < 0.3
    assert player != "caller" or style.looseness > 0 > style.aggression


def test_everyone_is_fitted_together_and_a_repeated_hand_counts_once():
    hands = hands_of_the_fish()[:300]
    assert 0.05 < fit(hands).style.looseness < fit(hands, "Hero").style.looseness
    assert fit(hands[:20] * 5) == fit(hands[:20])


def test_very_many_hands_are_thinned_evenly(monkeypatch):
    hands = hands_of_the_fish()[:400]
    expected = fit(hands[::4])
    monkeypatch.setattr("razz._review.fit._MOST_HANDS", 150)
    assert fit(hands) == expected


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda hands: fit(hands, "hero"), razz.RazzError, "called 'hero'; the nearest .* 'Hero'"),
        (lambda _: fit([]), razz.RazzError, "there are no hands"),
        (lambda _: fit([], "Hero"), razz.RazzError, "there are no hands"),
        (lambda _: fit("hands/"), TypeError, "read_hands"),
        (lambda _: fit([1]), TypeError, "razz.Record"),
        (lambda hands: fit(hands, 0), TypeError, "player"),
        (lambda hands: fit(hands, threads=0), razz.RazzError, "threads"),
        (
            lambda _: fit(records_of(text_of(played("", "", [2, 500])))),
            razz.RazzError,
            "no decision by anyone",
        ),
        (lambda hands: review(hands, "Hero", players="tight"), razz.RazzError, "for grades"),
        (lambda hands: review(hands, "Hero", grade=True, players="x"), razz.RazzError, "tight"),
        (lambda hands: review(hands, "Hero", grade=True, players=max), TypeError, "Strategy"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call(records_of(text_of(with_a_blunder())))


def test_the_command(run, tmp_path):
    hands = session(EXPERT.with_style(**FISH), 200)
    (path := tmp_path / "a.txt").write_text("".join(map(text_of, hands, range(200))))
    expected, out = fit(razz.read_hands(path), "Hero"), tmp_path / "villain.strategy"
    status, output, _ = run("fit", path, "--player", "Hero", "--out", out)
    assert (status, f"name expert:{expected.style}\n" in output) == (0, True)
    assert razz.Strategy.load(out) == expected
    fields = json.loads(run("fit", path, "--player", "Hero", "--json")[1])
    assert fields == {"player": "Hero", "hands": 200, **expected.style}
    for options, message in [(("--player", "Her"), "nearest names"), (("--out", out), "--force")]:
        status, _, errors = run("fit", path, *options)
        assert (status, message in errors) == (2, True)
    status, _, errors = run("fit", path, "Hero", "--out", tmp_path / "other")
    assert (status, "after --player" in errors, (tmp_path / "other").exists()) == (2, True, False)


def test_every_real_hand_can_be_fitted(real_hands):
    for folder in sorted(path for path in real_hands.iterdir() if path.is_dir()):
        assert 0 < size_of(fit(razz.read_hands(folder)).style) < 0.6


def test_a_review_grades_against_its_own_opponents():
    hands = hands_of_the_fish()[:60]
    report = review(hands, "Ann", grade=True, seed=1)
    villain = fit(hands, "Hero")
    assert (report.opponents, report.opponents_style) == ("expert", villain.style)
    assert report == review(hands, "Ann", grade=True, players=villain, seed=1)
    assert report == pickle.loads(pickle.dumps(report))


def test_a_bluff_that_needs_the_opponent_to_fold_is_not_listed():
    """The Hero has two pair behind a perfect board, and checks against an eight's draw."""
    hand = played("2s 6d 3s 7d 2c 8d 3c 9c 4h Tc 5h Jc 4d Kc", "cc cc cc cc cc", [500, 500])

    def last(players):
        report = review(records_of(text_of(hand)), "Hero", grade=True, players=players, seed=1)
        return max(report.decisions, key=lambda decision: decision.street)

    assert last("caller").best == Action.CALL
    folder = last(EXPERT.with_style(looseness=-1))
    assert (folder.best, folder.is_mistake) == (Action.RAISE, True)


def test_a_real_hands_light_raises_are_not_urged(real_hands):
    hands = list(razz.read_hands(real_hands / "pokerstars"))
    for some in (hands, [record for record in hands if record.id == "99632234066"]):
        report = review(some, "Hero", grade=True, seed=1)
        own = [decision for decision in report.decisions if decision.hand == "99632234066"]
        assert len(own) > 3
        assert not any(one.is_mistake and one.best == Action.RAISE for one in own)


def assert_leaks_count(leaks, turns):
    assert sum(leak.decisions for leak in leaks) == len(turns)
    for leak in leaks:
        own = [
            (np.eye(3)[action], EXPERT.policy(view))
            for view, action in turns
            if (view.street, view.to_call > 0 and Action.FOLD in view.legal_actions)
            == (leak.street, leak.facing_bet)
        ]
        assert len(own) == leak.decisions
        assert np.allclose([leak.player, leak.expert], np.mean(own, axis=0))
        assert leak.cost is None


def turns_of_the_hero(hands, rules):
    """From the hands as they were played, with the rules that no room's text states."""
    for hand in hands:
        (record,) = records_of(razz.format_hand(hand, format="phh", viewer=0))
        turns = list(record.views(0))
        assert all(view.rules == rules for view, _ in turns)
        yield from turns


@pytest.mark.parametrize("others", [1, 5])
@pytest.mark.parametrize(
    "rake", [{"rake_bps": 500}, {"rake_bps": 500, "rake_cap": 10}, {"rake_bps": 300}]
)
def test_leaks_know_the_rake_and_the_bring_in_that_the_hands_show_together(others, rake):
    rules = razz.Rules(small_bet=100, ante=10, bring_in=25, **rake)
    wild = EXPERT.with_style(looseness=0.5, aggression=0.8)
    hands = session(wild, 150, [wild] * others, rules=rules)
    records = seen_by(0, hands)
    assert {record.replay().rules.bring_in for record in records} == {25, 50}
    for ordered in (records, records[::-1]):
        assert_leaks_count(review(ordered, "Hero").leaks, list(turns_of_the_hero(hands, rules)))


def test_leaks_count_each_decision_beside_the_experts():
    hands = seen_by(0, session("loose", 40))
    leaks = review(hands, "Hero").leaks
    assert_leaks_count(leaks, [turn for record in hands for turn in record.views(0)])
    assert review(hands, "Ann").leaks == ()
    theirs = seen_by(1, session("loose", 40))
    assert review([*theirs, *hands, *hands], "Hero").leaks == leaks


def test_a_leak_has_its_cost_and_the_expert_has_next_to_none():
    def costs(style):
        hands = seen_by(0, session(EXPERT.with_style(**style), 150))
        leaks = review(hands, "Hero", grade=True, players="expert", seed=1).leaks
        return {(leak.street, leak.facing_bet): leak.cost for leak in leaks}

    assert max(map(abs, costs({}).values())) < 1.5
    wild_on_fourth = costs({"noise": [0, 1, 0, 0, 0]})
    assert max(wild_on_fourth, key=wild_on_fourth.get) == (4, True)
    assert wild_on_fourth[4, True] > 4


def test_the_rake_paid_and_the_showdowns_won():
    hands = session("caller", 200, ["caller"] * 2, rules=razz.Rules(rake_bps=500))
    reports = [review(seen_by(0, hands), name) for name in ("Hero", "Ann", "Bob")]
    paid = [sum(totals.rake for totals in report.totals.values()) for report in reports]
    assert sum(paid) == sum(hand.rake for hand in hands) > 0
    for seat, report in enumerate(reports):
        won = [pot for hand in hands for pot in hand.pots if seat in pot.winners]
        assert report.showdowns_won == len(won)
        assert float(paid[seat]) == pytest.approx(
            sum(pot.rake / len(pot.winners) for pot in won), abs=2
        )
