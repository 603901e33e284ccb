"""Each stated limit, at its edge and past it, with memory and processor time capped."""

import resource
import subprocess
import sys

import pytest

from paths import ROOT

GIGABYTES, SECONDS = 2, 10
SET_UP = f"""
import io, numpy as np, razz
from razz import *
PHH = open({str(ROOT / "examples" / "side-pot.phh")!r}, encoding="utf-8").read()
ROOM = open({str(ROOT / "examples" / "pokerstars.txt")!r}, encoding="utf-8").read()
SAVED = Hand(Rules(), [9, 9]).to_json()
HIGHEST = Rules(small_bet=10**9, big_bet=10**9, ante=10**9, max_bets=100, rake_bps=10_000)
CROWDED = ["(xx)8c 9c 6h 5d x", "(7c8h)Qs 7s 7d Ah 9h", "(xx)4c Ad 5c Kh x", "(xx)Jd Js 9d Jc x"]
CROWDED += ["(xx)6c Qd 7h 6d x", "(xx)Qh 3c Kd 5s x", "(xx)As 4d 2h Td x", "(xx)3h Ts 3s 4s x"]
CROWDS_LINE = "ccrcccrrcrccccccccrcccccccrccccrrccrcccccccccccrrcrcrcccccccr"
def read(text):
    assert list(read_hands(io.BytesIO(text.encode())))
def raiser(view):
    return view.legal_actions[-1]
def mail(depth):
    layer = "Content-Type: multipart/mixed; boundary={{0}}\\n\\n--{{0}}\\n"
    return "".join(map(layer.format, range(depth))) + "\\n" + ROOM
def header(length):
    first, rest = ROOM.split("\\n", 1)
    return first + " x".rjust(length - len(first)) + "\\n" + rest
"""

# What must work, and what must be refused.
LIMITS = {
    "card text": ("evaluate('A2345'.ljust(4096))", "evaluate('A2345'.ljust(10**8))"),
    "card list": ("parse_cards(range(52))", "parse_cards(range(10**12))"),
    "view text": (
        "View.from_json(Hand(Rules(), [9, 9]).view(0).to_json().ljust(2**20))",
        "View.from_json('[' * 10**8)",
    ),
    "table text": (
        "Table.from_json(Table(Rules()).to_json().ljust(2**20))",
        "Table.from_json('[' * 10**8)",
    ),
    "a spot's line": (
        "advise(spot(['(A2)3', '(xx)4'], ('r' * 99).ljust(4096), Rules(max_bets=100)))",
        "spot(['(A2)3', '(xx)4'], 'r' * 10**8)",
    ),
    "samples of advice": (
        "advise(spot(['(A2)3 4 5 6 7', '(xx)K K Q Q x'], 'cc' * 4), 'caller', samples=10**6)",
        "advise(spot(['(A2)4', '(xx)3']), samples=10**7 + 1)",
    ),
    "players in a spot": (
        "[advise(spot(CROWDED, CROWDS_LINE), seed=seed, samples=100) for seed in range(5)]",
        "spot([*CROWDED, '(xx)K 2 2 T x'])",
    ),
    "levels": (
        "tournament(['tight'] * 8, 9, stack=999, levels=[Rules()] * 1000, hands_per_level=1)",
        "tournament(['tight'] * 8, 9, stack=999, levels=[Rules()] * 10**7, hands_per_level=1)",
    ),
    "a tournament's length": (
        "tournament(['tight', 'caller'], 1, stack=10**7, levels=[Rules()], hands_per_level=1)",
        "tournament(['caller'] * 2, 10**9, stack=10**7, levels=[Rules()], hands_per_level=1)",
    ),
    "a name to export": (
        "format_hand(Hand(Rules(), [1, 1]), viewer=0, players=['[A' * 500, ' ' * 1000])",
        "format_hand(Hand(Rules(), [1, 1]), viewer=0, players=['[A' * 10**8, 'B'])",
    ),
    "players compared": (
        "compare(['tight'] * 256, 100_000, against='loose')",
        "compare(['tight'] * 10**7)",
    ),
    "range text": (
        "equity(['(' + 'xx!@2,' * 680 + 'A2)5', '(xx)8'])",
        "equity(['(' + 'xx,' * 10**7 + 'A2)5', '(xx)8'])",
    ),
    "weights": ("equity(['(A2@1e300,KK@1e-300)5', '678'])", "equity(['(A2@1e999)5', '678'])"),
    "percentages": (
        "parse_range('1%,' * 1364 + '2%', door='5')",
        "parse_range('2' * 4000 + ',5%', door='5')",
    ),
    "a solver's tree": (
        "solve(['xx5K72', 'xx68Q3'], pot=10**12, rules=Rules(max_bets=40), accuracy=1)",
        "solve(['xx5K7', 'xx68Q'], pot=84, rules=HIGHEST)",
    ),
    "a solver's memory": (
        "solve(['xx5K7', 'xx68Q'], pot=84, stacks=[40, 40], accuracy=1)",
        "solve(['xx5K7', 'xx68Q'], pot=84, rules=Rules(max_bets=7))",
    ),
    "a solver's line": (
        "solve(['xx5K72', 'xx68Q3'], pot=84).at('r'.ljust(4096))",
        "solve(['xx5K72', 'xx68Q3'], pot=84).at('r' * 10**8)",
    ),
    "saved solution": (
        "solve(['xx5K72', 'xx68Q3'], pot=84).save('a'); Solution.load('a')",
        "Solution.load('/dev/zero')",
    ),
    "hands in a spot": ("equity(['(xx)' + c for c in 'A2345678'])", "equity(['xxx'] * 10**6)"),
    "exact work": (
        "equity(['KKQ', 'JJT', '998', '776'], method='exact')",
        "equity(['(xx)' + c for c in 'A2345678'], method='exact')",
    ),
    "competing ranges": (
        "equity(['(Ax)K'] * 4, method='sample')",
        "equity(['(Ax)K'] * 4 + ['(Ax)Q'], method='sample')",
    ),
    "samples": ("equity(['A23', '678'], samples=10**15)", "equity(['A23', '678'], samples=10**16)"),
    "threads": (
        "simulate(['tight'] * 2, threads=1024)",
        "simulate(['tight'] * 2, threads=1025)",
    ),
    "hand numbers": (
        "simulate(['tight'] * 2, 9, first_hand=10**18 - 9)",
        "simulate(['tight'] * 2, 10, first_hand=10**18 - 9)",
    ),
    "stakes": (
        "assert simulate([raiser] * 8, 3, rules=HIGHEST, stacks=[10**12] * 8).rake > 10**13",
        "Rules(small_bet=10**9 + 1, big_bet=10**9 + 1)",
    ),
    "stacks": ("Hand(HIGHEST, [10**12] * 8)", "Hand(HIGHEST, [10**12 + 1] * 8)"),
    "the longest hand": (
        "write_hands('a.phh', play_hand([raiser] * 8, seed=1, number=0, rules=HIGHEST)); "
        "Hand.from_json(next(read_hands('a.phh')).replay().to_json())",
        "Rules(max_bets=101)",
    ),
    "saved hand": ("Hand.from_json(SAVED.ljust(2**20))", "Hand.from_json(SAVED.ljust(10**8))"),
    "JSON nesting": ("Hand.from_json(SAVED)", "Hand.from_json('[' * 2**20)"),
    "checkpoint": (
        "go = lambda: simulate(['tight'] * 2, 9, checkpoint='a'); go(); "
        "text = open('a').read(); open('a', 'w').write(text.ljust(2**20)); go()",
        "open('b', 'w').truncate(2**34); simulate(['tight'] * 2, 9, checkpoint='b')",
    ),
    "line": ("read('#' * 250_000 + '\\n' + PHH)", "list(read_hands('/dev/zero'))"),
    "PHH hand": ("read(PHH + '#\\n' * 125_000)", "read(PHH + '#\\n' * 10**6)"),
    "TOML key": ("read(PHH + '_a' + '.a' * 31 + '=1')", "read(PHH + '_a' + '.a' * 10**5 + '=1')"),
    "TOML nesting": (
        "read(PHH + '_a=' + '[' * 50 + ']' * 50)",
        "read(PHH + '_a=' + '[' * 10**5 + ']' * 10**5)",
    ),
    "room header": ("read(header(1000))", "read(header(1001))"),
    "room hand": (
        "read(ROOM.replace('*** 4th', 'Ann: calls ' + '1,' * 10**5 + ':\\n*** 4th'))",
        "read(ROOM.replace('*** 4th', 'chat\\n' * 10**6 + '*** 4th'))",
    ),
    "e-mail nesting": ("read(mail(20))", "read(mail(10**5))"),
    "room name": ("read(ROOM.replace('Zoë', 'z' * 100))", "read(ROOM.replace('Zoë', 'z' * 101))"),
}


def outcome(code, folder, gigabytes=GIGABYTES):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (int(gigabytes * 2**30),) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)

    command = [sys.executable, "-c", SET_UP + code]
    done = subprocess.run(
        command, preexec_fn=cap, cwd=folder, capture_output=True, text=True, check=False
    )
    return done.returncode, done.stderr.strip().rpartition("\n")[2]


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit(name, tmp_path):
    within, beyond = LIMITS[name]
    assert outcome(within, tmp_path) == (0, "")
    status, message = outcome(beyond, tmp_path)
    assert (status, message[:5], len(message) < 400) == (1, "razz.", True), message[:400]


def test_the_most_tables(tmp_path):
    assert outcome("VectorEnv(10**6, 8).reset()", tmp_path, 6) == (0, "")
    assert outcome("VectorEnv(10**6 + 1)", tmp_path)[1].startswith("razz.RazzError")
    assert "MemoryError" in outcome("VectorEnv(10**6, 8).reset()", tmp_path, 1)[1]
