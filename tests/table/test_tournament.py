import json
import math
import pickle
import statistics
from collections import Counter

import numpy as np
import pytest

import razz
from column_players import mix_columns, short_on_views, short_policy
from own_players import batch_caller, hates_kings, mix, mix_all
from paths import DATA
from razz import PlayerError, RazzError, Rules, Table
from splitmix import splitmix

LEVELS = [Rules(small_bet=10), Rules(small_bet=20, max_bets=2), Rules(small_bet=50, chip=5)]
SUDDEN = [Rules(small_bet=200)]
SET_UP = {"stack": 120, "levels": LEVELS, "hands_per_level": 3, "seed": 7}


def play(players, runs, **options):
    return razz.tournament(players, runs, **SET_UP | options)


def outcome(result):
    return result.hands, result.places, result.prize, result.ci95


def draw_for(run, players):
    """The run's own seed, and the player in each seat."""
    start, seated = splitmix(splitmix(SET_UP["seed"], 0), 16 * run + 5), list(range(players))
    for player in range(players):
        seat = (splitmix(start, player + 1) >> 32) * (player + 1) >> 32
        seated[player], seated[seat] = seated[seat], seated[player]
    return splitmix(start, 0), seated


def at_a_table(players, run, prizes, levels):
    """The hands, and each player's place and prize."""
    seed, seated = draw_for(run, len(players))
    table = Table(levels[0], len(players), seed=seed, showdown="all")
    for seat in range(len(players)):
        table.sit(seat, SET_UP["stack"])
    while sum(map(bool, table.stacks)) > 1:
        table.start_hand(levels[min(table.hand_number // 3, len(levels) - 1)])
        while table.waiting_for:
            seat = table.waiting_for[1]
            table.act(razz.decide(players[seated[seat]], table.view(seat)), seat)
    winners = [(seat,) for seat, stack in enumerate(table.stacks) if stack]
    finishes, place = {}, 0
    for together in [*winners, *reversed(table.busted)]:
        share = sum(prizes[place : place + len(together)]) / len(together)
        finishes |= {seated[seat]: (place + n, share) for n, seat in enumerate(together)}
        place += len(together)
    return table.hand_number, finishes


@pytest.mark.parametrize(
    ("players", "levels"),
    [
        (["tight", "random"], LEVELS),
        (["expert", "loose", "random"], [Rules(small_bet=20, rake_bps=1000)]),
        (["random", "caller", "tight", "loose"] * 2, LEVELS),
        (["random", "caller", "tight", "loose"], SUDDEN),
    ],
    ids=["two", "three", "eight", "shared places"],
)
def test_it_is_what_a_table_gives_hand_by_hand(players, levels):
    prizes, runs = [50, 30, 20.5][: len(players)], 150
    result = play(players, runs, prizes=prizes, levels=levels)
    games = [at_a_table(players, run, prizes, levels) for run in range(runs)]
    assert result.hands == sum(hands for hands, _ in games)
    for player in range(len(players)):
        places, won = zip(*(finishes[player] for _, finishes in games), strict=True)
        assert result.places[player] == tuple(map(places.count, range(len(players))))
        assert result.prize[player] == pytest.approx(statistics.mean(won))
        width = 1.959964 * statistics.stdev(won) / math.sqrt(runs)
        spread = max(prizes) - min(prizes) * (len(prizes) == len(players))
        assert result.ci95[player] == pytest.approx(max(width, 5 * spread / runs), rel=1e-4)
    shares = {share for _, finishes in games for _, share in finishes.values()}
    assert levels != SUDDEN or shares - {0, *prizes}


def test_equal_players_finish_evenly():
    result = play(["random"] * 4, 40_000)
    assert sum(result.prize) == pytest.approx(1)
    # Five standard deviations.
    assert all(abs(count - 10_000) < 435 for places in result.places for count in places)


def test_threads_change_nothing_and_a_seed_does():
    players = ["tight", "loose", "random"]
    one = play(players, 5000, threads=1)
    assert one == play(players, 5000, threads=3) == pickle.loads(pickle.dumps(one))
    assert outcome(one) != outcome(play(players, 5000, seed=8))
    unseeded = play(players, 50, seed=None)
    assert unseeded == play(players, 50, seed=unseeded.seed)


def test_every_kind_of_player_plays_as_its_twin():
    for twins in (
        ["random", mix, razz.BatchPolicy(mix_all), razz.ColumnPolicy(mix_columns)],
        ["caller", batch_caller],
        [short_on_views, short_policy],
        ["expert", razz.expert()],
    ):
        assert len({outcome(play([twin, "tight", "loose"], 200)) for twin in twins}) == 1


def test_players_see_the_stacks_and_the_level():
    seen = Counter()

    def watcher(view):
        assert sum(view.stacks) + view.pot == 360
        seen[view.rules, len(view.stacks)] += 1
        return razz.decide("tight", view)

    play({"watcher": watcher, "one": "tight", "other": "tight"}, 100)
    assert {(rules, 3) for rules in LEVELS} | {(LEVELS[2], 2)} <= set(seen)


def test_progress_counts_runs_and_may_stop_them():
    calls = []
    play(["tight", "loose"], 3000, progress=lambda *call: calls.append(call))
    assert (calls[-1], calls) == ((3000, 3000), sorted(set(calls)))
    with pytest.raises(ZeroDivisionError):
        play(["tight", "loose"], 10**10, progress=lambda *_: 1 / 0)


def test_a_players_failure_names_the_run():
    with pytest.raises(PlayerError, match=r"hates_kings.* tournament \d+ .*seed 7") as caught:
        play(["tight", hates_kings], 2000)
    assert isinstance(caught.value.__cause__, LookupError)


def test_what_could_never_end_is_refused_or_stopped():
    with pytest.raises(RazzError, match="could never end: nobody can lose a stack"):
        play(["tight", "loose"], 1, stack=10**11)
    with pytest.raises(RazzError, match="2 players are left after 10000000 hands; add higher"):
        play(["caller", "caller"], 1, stack=10**7)

    def folds(view):
        return view.legal_actions[0]

    with pytest.raises(RazzError, match="no chip has moved in 10000 hands; give the last level an"):
        play([folds, folds], 1, levels=[Rules(ante=0)])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"players": ["tight"]}, RazzError, "players must be 2 to 8, not 1"),
        ({"runs": 0}, RazzError, "runs must be 1 to"),
        ({"stack": 0}, RazzError, "stack must be 1 to"),
        ({"levels": []}, RazzError, "levels must be 1 to 1000, not 0"),
        ({"levels": [10, 20]}, TypeError, "Rules"),
        ({"levels": LEVELS[0]}, TypeError, "levels"),
        ({"hands_per_level": 0}, RazzError, "hands_per_level must be 1 to"),
        ({"prizes": [3, 2, 1]}, RazzError, "prizes must be 1 to 2, not 3"),
        ({"prizes": [math.nan]}, RazzError, "a prize must be"),
        ({"prizes": [-1]}, RazzError, "a prize must be"),
        ({"prizes": ["1"]}, TypeError, "prize"),
    ],
)
def test_bad_set_ups(options, error, message):
    with pytest.raises(error, match=message):
        play(**{"players": ["tight", "loose"], "runs": 1} | options)


def test_a_stored_result_still_opens():
    stored = (DATA / "tournament-version-1.pickle").read_bytes()
    assert pickle.loads(stored) == play(["tight", "loose", "random"], 500, prizes=[7, 3])


def test_the_command(run):
    flags = "--runs 300 --stack 200 --levels 10 20/50/5/7 --hands-per-level 4 --prizes 7.5 2.5"
    status, output, _ = run(
        "tournament", "tight", "loose", *flags.split(), "--max-bets", 3, "--seed", 2, "--json"
    )
    second = Rules(small_bet=20, big_bet=50, ante=5, bring_in=7, max_bets=3)
    options = {"levels": [Rules(max_bets=3), second], "hands_per_level": 4, "prizes": [7.5, 2.5]}
    result = play(["tight", "loose"], 300, stack=200, seed=2, **options)
    assert (status, json.loads(output)) == (0, json.loads(json.dumps(vars(result))))
    for bad, message in (("--levels 100,200", "100 200 for two"), ("--stack 400B", "never end")):
        status, _, errors = run("tournament", "tight", "loose", *bad.split())
        assert (status, message in errors) == (2, True)


def test_unequal_stacks_go_with_their_players_whatever_the_seats():
    """Callers play a fair game, so each wins as often as their share of the chips."""
    options = {"levels": [razz.Rules()], "hands_per_level": 1, "seed": 1}
    found = razz.tournament(["caller"] * 3, 20_000, stack=[10, 30, 60], **options)
    for prize, ci95, share in zip(found.prize, found.ci95, (0.1, 0.3, 0.6), strict=True):
        assert abs(prize - share) < 2 * ci95
    stacks = (40, (40, 40), np.array(40), np.array([40, 40]))
    alike = [razz.tournament(["loose"] * 2, 50, stack=one, **options) for one in stacks]
    assert alike == alike[:1] * 4
    with pytest.raises(razz.RazzError, match="2 players but 3 stacks"):
        razz.tournament(["loose"] * 2, 50, stack=[1, 2, 3], **options)
    with pytest.raises(razz.RazzError, match="stack must be 1 to"):
        razz.tournament(["loose"] * 2, 50, stack=[9, 0], **options)
