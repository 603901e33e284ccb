"""What tests/cpp/all_hands.cpp must print, wherever it runs."""

import struct

import oracle
import razz


def check(output):
    """Compare all_hands' output with brute force and with this machine; return its back end."""
    backend, *counts, signature = output.splitlines()
    for size, line in zip((5, 6, 7), counts, strict=True):
        assert list(map(int, line.split())) == oracle.hands_by_value(size)
    players, rules = ["caller", "random", "tight", "loose", "equity"], razz.Rules(rake_bps=500)
    here = razz.simulate(players, 20_000, rules=rules, stacks=[90, 400, 90, 400, 200], seed=1)
    share = razz.equity(["A23", "([A-8]x@0.3,KK)5"], method="sample", samples=2**16, seed=1).win[0]
    expected = f"{here.actions} {here.rake} {here.net[2]} {share * 2**16:.0f}"
    for last in ("", " 2"):
        hands = ["(A2,38-)5 K 7" + last, "(A3,44)6 8 Q" + last]
        value = razz.solve(hands, pot=84, rules=razz.Rules(max_bets=1), accuracy=0.01).values[0]
        expected += f" {int.from_bytes(struct.pack('>d', value))}"
    value = razz.solve(["(8-8-)5 K", "(xx)6 8"], pot=24, accuracy=0.5).values[0]
    expected += f" {int.from_bytes(struct.pack('>d', value))}"
    strategy = razz.train(3, 200, rules=razz.Rules(max_bets=2), seed=1)
    net = razz.simulate([strategy, strategy, "loose"], 5000, seed=1).net[0]
    expected += f" {int.from_bytes(strategy._bytes()[-4:], 'little')} {net}"
    assert signature == expected
    return backend
