"""Seeded results that must be the same on every platform. Run as a program, it prints them."""

import json

import razz
from razz import Rules, simulate


def signature():
    simple, raked = ["caller", "random", "tight", "loose"], Rules(rake_bps=500)
    full = simulate(simple * 2, 100_000, rules=raked, stacks=[90, 400] * 4, seed=1)
    random = simulate(["random"] * 2, 100_000, seed=1)
    hands = ["A23", "([A-8]x@0.3,KK)5", "(xx)9"]
    sampled = razz.equity(hands, method="sample", samples=2**16, seed=1)

    fish = razz.expert().with_style(looseness=0.6, noise=[0, 0.1, 0.2, 0.3, 0.4])
    bots = simulate(["expert", fish, "tight"], 30_000, seed=2**64 - 1, duplicate=True)
    advice = razz.advise(razz.spot(["(A4)Q", "(xx)9", "(xx)6"], "c f r"), seed=1)
    spot = {"pot": 84, "rules": Rules(max_bets=1), "accuracy": 0.01}
    fifth = razz.solve(["(A2,38-)5 K 7", "(A3,44)6 8 Q"], **spot)
    sixth = razz.solve(["(xx)5 K 7 2", "(xx)6 8 Q 2"], pot=84)
    third = razz.solve(razz.spot(["(xx)Q", "(xx)9", "(xx)6"], "c f r"), accuracy=0.02)
    return {
        "full": [full.actions, full.rake, full.net[2]],
        "random": [random.actions, random.showdowns, list(random.net)],
        "sampling": list(simulate(["equity", "loose", "equity"], 2000, seed=1).net),
        "sampled": sampled.win[0] * 2**16,
        "exact": list(razz.equity(["A23", "(xx)8", "45K"], method="exact").equity),
        "bots": list(bots.net),
        "searching": list(simulate(["solver", "caller"], 30, seed=1).net),
        "advice": [*advice.values[1:], advice.equity],
        "solved": [*fifth.values, *sixth.values, sixth.exploitability],
        "by a network": [*third.values, third.line, third.method],
        "master": list(simulate(["master", "caller"], 4, seed=1).net),
    }


if __name__ == "__main__":
    print(json.dumps(signature()))
