"""Work for strategies. As a script, it does what each line names, and prints the outcome."""

import sys
import zlib

import razz
from column_players import short_policy
from razz import Rules, _core

LEVELS = [Rules(small_bet=bet) for bet in (20, 30, 40, 60, 80, 120, 160, 240, 320, 480)]
RAKED = Rules(small_bet=400, ante=60, bring_in=120, rake_bps=450, rake_cap=500)
ONE = {"seed": 1, "threads": 1}


def simulation(players, hands, **options):
    return "hands", hands, lambda: razz.simulate(players, hands, **ONE, **options).net


def tournaments():
    options = {"stack": 1500, "levels": LEVELS, "hands_per_level": 10}
    return razz.tournament(["expert"] * 8, 1500, **options, **ONE).places


def advice():
    view = razz.spot(["(xx)K", "(A2)7", "(xx)4", "(xx)9", "(xx)6", "(xx)J"], "c")
    return razz.advise(view, **ONE).values


def training(**options):
    strategy = razz.train(players=6, **options, **ONE)
    view = razz.spot(["(xx)K", "(A2)7", "(xx)4", "(xx)9", "(xx)6", "(xx)J"], "c")
    return zlib.crc32(strategy.grid(view).tobytes())


# By name: the unit, how many of them, and the work.
WORK = {
    "short against expert": simulation([short_policy, "expert"], 1_000_000),
    "short among seven experts": simulation([short_policy, *["expert"] * 7], 200_000),
    "eight experts": simulation(["expert"] * 8, 200_000),
    "six experts, raked": simulation(["expert"] * 6, 200_000, rules=RAKED),
    "two experts": simulation(["expert"] * 2, 500_000),
    "six experts, stacks of 40": simulation(["expert"] * 6, 100_000, stacks=[40] * 6),
    "six experts, stacks of 100": simulation(["expert"] * 6, 100_000, stacks=[100] * 6),
    "tournaments of eight experts": ("tournaments", 1500, tournaments),
    "advise, third street, six-handed": ("answers", 1, advice),
    "training against five experts": (
        "deals",
        200_000,
        lambda: training(deals=200_000, against="expert"),
    ),
    "self-play, heads-up and then at six": ("deals", 5000, lambda: training(deals=5000)),
}

if __name__ == "__main__":
    for line in sys.stdin:
        backend, name = line.strip().split(" ", 1)
        _core.use_backend(backend)
        print(WORK[name][2](), flush=True)
