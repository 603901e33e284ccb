"""Equity by next card and by hole cards, in Python and on the command line."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from xml.etree import ElementTree

import matplotlib
import pytest

import razz
from equity_oracle import Player, brute_force
from oracle import RANKS
from razz import RazzError, chart, equity, next_card


def test_next_card_agrees_with_brute_force():
    players, dead = [Player("A23KQ"), Player("4568Q")], "7777K"
    result = next_card([player.text() for player in players], dead=dead)
    assert (result.ranks, result.exact) == (tuple(RANKS), True)
    for rank, chance, share in zip(result.ranks, result.chance, result.equity, strict=True):
        left = 4 - ("A23KQ4568Q" + dead).count(rank)
        assert chance == pytest.approx(left / 37)
        after = [Player("A23KQ" + rank), players[1]]
        assert share == (pytest.approx(brute_force(after, dead)[0][0]) if left else None)


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_a_range_makes_its_own_ranks_less_likely_to_come(method):
    # Six ways to hold 4-4 and six to hold 5-5. Of the 46 cards left, each rank then has three.
    result = next_card(["A23", "(44,55)K"], method=method, seed=1)
    left = [3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 3]
    assert result.chance == pytest.approx(
        [n / 46 for n in left], abs=1e-12 if result.exact else 3e-4
    )


@pytest.mark.parametrize(
    "hands",
    [
        ["(A2,KK@3)5", "([A-6][A-6]!)4", "78x"],
        ["JK686J", "QT58AT", "AJ65K5", "63K237", "99334T", "A528T2", "7Q8A92", "Q94JQ4"],
    ],
)
def test_next_cards_average_to_the_equity_now(hands):
    result = next_card(hands)
    mean = sum(
        chance * (share or 0) for chance, share in zip(result.chance, result.equity, strict=True)
    )
    assert mean == pytest.approx(equity(hands).equity[0], abs=1e-12)


def test_sampled_next_cards_with_no_range():
    result = next_card(["A23", "AAK"], method="sample", samples=100, seed=1)
    assert result.chance == pytest.approx([n / 46 for n in (1, 3, 3, *[4] * 9, 3)])


def test_no_next_card_on_seventh_street():
    with pytest.raises(RazzError, match="no next card"):
        next_card(["A234567", "xx2345x"])


def test_a_chart_holds_each_hands_own_equity():
    result = chart("5", "([A-8][A-8]!)8", dead="KKK55")
    assert len(set(result.holes)) == 91
    for hole, share in zip(result.holes, result.equity, strict=True):
        if hole in ("KK", "55"):
            assert share is None
        else:
            alone = equity([hole + "5", "([A-8][A-8]!)8"], dead="KKK55")
            assert share == pytest.approx(alone.equity[0], abs=1e-12)


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_hole_cards_that_a_range_cannot_spare(method):
    result = chart("K", "(A2,A3)K", dead="AA", method=method, samples=100)
    assert [
        hole for hole, share in zip(result.holes, result.equity, strict=True) if share is None
    ] == ["AA"]


def test_a_sampled_chart_is_near_the_exact_one():
    spot = "57", ["(xx)8K", "A234"]
    exact, sampled = (
        chart(*spot, method="exact"),
        chart(*spot, method="sample", samples=5000, seed=1),
    )
    assert (sampled.exact, sampled.samples, sampled.seed) == (False, 5000, 1)
    for truth, share, error in zip(exact.equity, sampled.equity, sampled.stderr, strict=True):
        assert abs(share - truth) <= 4 * error


@pytest.mark.parametrize(
    ("up", "against", "message"),
    [
        ("", "xx8", "1 to 4 up-cards, not 0"),
        ("56", "xx8", "different streets"),
        ("5", [], "must be 2 to 8"),
        ("A", ["([A]x)A", "([A]x)A"], "no deal fits"),
    ],
)
def test_bad_charts(up, against, message):
    with pytest.raises(RazzError, match=message):
        chart(up, against)


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        ("equity A23 (xx)8 --dead KQ --dead 7", lambda: equity(["A23", "(xx)8"], dead="KQ7")),
        (
            "equity A23456 xx3478 --community 5 --method sample --samples 2k --seed 3",
            lambda: equity(
                ["A23456", "xx3478"], community="5", method="sample", samples=2000, seed=3
            ),
        ),
        ("equity A23 678 --next-card", lambda: next_card(["A23", "678"])),
        ("chart --up 5K4 --against 23456 xx789", lambda: chart("5K4", ["23456", "xx789"])),
    ],
)
def test_json_is_the_results_fields(run, arguments, result):
    status, output, _ = run(*arguments.split(), "--json")
    assert (status, output) == (0, json.dumps(asdict(result())) + "\n")


CHART = ["chart", "--up", "5", "--against", "(xx)8", "--dead", "KKK"]


def test_the_grid_is_coloured_only_on_a_terminal(run, monkeypatch):
    plain = run(*CHART)[1]
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert "\x1b" not in plain
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    assert run(*CHART)[1].count("48;5;") == 90


def test_the_heat_map_shows_every_figure(run, tmp_path):
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        assert run(*CHART, "--plot", tmp_path / "map.svg")[0] == 0
    texts = [node.text for node in ElementTree.parse(tmp_path / "map.svg").iterfind(".//{*}text")]
    shares = chart("5", "(xx)8", dead="KKK").equity
    assert " ".join("-" if s is None else f"{100 * s:.0f}" for s in shares) in " ".join(texts)

    chart("5", "678").plot(tmp_path / "map.PNG", title="$1 $\\bad{")
    assert (tmp_path / "map.PNG").read_bytes().startswith(b"\x89PNG")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("name", "message"), [("map.txt", "end the name with"), ("no/map.png", "No such file")]
)
def test_a_plot_that_cannot_be_saved(run, tmp_path, name, message):
    status, output, error = run(*CHART, "--plot", tmp_path / name)
    assert (status, output, list(tmp_path.iterdir())) == (2, "", [])
    assert message in error


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['matplotlib'] = None; import razz.__main__"
    command = [sys.executable, "-c", code, *CHART, "--plot", os.devnull]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "pip install matplotlib" in done.stderr


@pytest.mark.parametrize("loser", ["random", "caller"])
def test_the_equity_player_beats_blind_play(loser):
    for players in (["equity", loser], ["equity", *[loser] * 7]):
        result = razz.simulate(players, 30_000, seed=1)
        assert result.big_bets_per_100[0] > 3 * result.ci95[0]
