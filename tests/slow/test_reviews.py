"""Grading, over longer runs."""

import random
from itertools import pairwise

import pytest

import razz
from exports import read_back
from razz import review
from real_tables import played
from reviewed import records_of, session, text_of


@pytest.mark.parametrize("opponents", [1, 5])
def test_grades_rank_the_players(opponents):
    """Run with -s to see the figures."""
    reports = []
    for player, hands in (("expert", 3000), ("tight", 3000), ("random", 500)):
        texts = map(text_of, session(player, hands, ["expert"] * opponents), range(hands))
        reports.append(report := review(records_of(*texts), "Hero", grade=True, seed=1))
        print(f"{player} of {opponents + 1}: {report.loss_per_100:.1f} ± {report.loss_ci95:.1f}")
    for better, worse in pairwise(reports):
        assert better.loss_per_100 + better.loss_ci95 < worse.loss_per_100 - worse.loss_ci95
    assert reports[0].loss_per_100 < 0.05 * reports[-1].loss_per_100


def test_each_decision_at_a_real_table_can_be_played_on_from_its_history():
    """Grading needs that, whatever the room's rules and whoever has left."""
    rng, views = random.Random(1), 0
    for _ in range(10_000):
        (record,) = read_back([razz.format_hand(played(rng), viewer="dealer")], "pokerstars")
        for seat in range(len(record.players)):
            for view, _ in record.views(seat):
                if None not in sum(view.boards, view.hole):
                    assert view.sample(0).actor == seat
                    views += 1
    assert views > 50_000
