import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import razz

EXAMPLES = Path(__file__).parents[1] / "examples"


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
