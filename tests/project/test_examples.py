import json
import runpy
import subprocess
import sys

import numpy as np
import pytest

import razz
from column_players import short_policy
from paths import EXAMPLES


def result_of(name, capsys):
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    rate, _, interval, *_ = capsys.readouterr().out.split()
    return float(rate), float(interval)


def test_the_strategy_measures_the_same_from_the_command_line(capsys):
    runpy.run_path(str(EXAMPLES / "strategy.py"), run_name="__main__")
    lines = {line.split()[1]: line.split() for line in capsys.readouterr().out.splitlines()}
    player = f"{EXAMPLES / 'strategy.py'}:boards"
    options = ["--against", "tight", "--seed", "1", "--json"]
    fields = json.loads(
        subprocess.check_output([sys.executable, "-m", "razz", "compare", player, *options])
    )
    expected = (fields["big_bets_per_100"][0], fields["ci95"][0])
    assert (float(lines["9"][2]), float(lines["9"][4])) == pytest.approx(expected, abs=0.005)


def test_the_learned_strategy_beats_random(capsys):
    rate, interval = result_of("learn.py", capsys)
    # Even blind calling beats `random`, so learning must do better than that.
    blind = razz.simulate(["caller", "random"], 1_000_000, seed=1).big_bets_per_100[0]
    assert rate > max(0, blind) + 5 * interval


def run_example(name, argument, monkeypatch):
    monkeypatch.setattr(sys, "argv", [name, str(argument)])
    return runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def test_each_simple_strategy_loses_to_the_experts(capsys, monkeypatch):
    example = run_example("rivals.py", 40_000, monkeypatch)
    rows = [line.replace("±", "").split()[1:] for line in capsys.readouterr().out.splitlines()[1:]]
    rates, widths = np.array(rows, float).reshape(18, 2).T
    assert max(rates + widths) < 0
    ours, theirs = (
        razz.simulate([one, "tight"], 999, seed=1) for one in (example["SHORT"], short_policy)
    )
    assert ours.net == theirs.net


def test_the_picture_of_third_street(tmp_path, monkeypatch):
    example = run_example("third_street.py", tmp_path / "third.png", monkeypatch)
    assert (tmp_path / "third.png").read_bytes().startswith(b"\x89PNG")
    views = [example["view_of"](razz.Rules(), *spot) for spot in example["SPOTS"].values()]
    assert [razz.format_cards(view.boards[view.actor])[0] for view in views] == list("977")
