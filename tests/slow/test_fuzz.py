"""Each fuzzer, for RAZZ_FUZZ_SECONDS. What one finds is left in build/fuzz/."""

import os
import random
import sys
from itertools import islice

import pytest

import razz
from paths import DATA, ROOT
from real_tables import played
from room_writer import ROOMS, room_hands, written
from shell import need, run

SECONDS = os.environ.get("RAZZ_FUZZ_SECONDS", "20")
FOLDER = ROOT / "build" / "fuzz"


def cards():
    return ["AsKd 10h 2c 3c", "[A♠, K♦]", "a-2-3-4-5", "А К 7", "Ax2x ?", "\ufeff2\u00a03"]


def ranges():
    return [
        "KQ7\n(A2)3\n(xx)8",
        "\n(A2,A3,[6-8]x!@0.5)5 7 Q 9 (x)\n([A-46]K@1e-9)K K 2 3 (*)",
        "\n[As 2d] [3c]\n([A-8][A-8]!)5\n(AA,22)4",
        "\n(8-8-!, 30%@50%)5 K 7 2\n(K7-, 2.5 %)6 8 Q 3",
        "KKQQ\nAAA2\n2233",
        "K\n" + "\n".join(f"(xx){rank}" for rank in "A2345678"),
    ]


def saved_hands():
    hands = [hand.to_json() for hand, _ in islice(room_hands(1), 20)]
    hands += [
        record.replay().to_json() for record in razz.read_hands(DATA / "hands-version-1.phhs")
    ]
    hands += [played(random.Random(seed)).to_json() for seed in range(40)]
    hands += (DATA / "version-3.jsonl").read_text().splitlines()
    return hands + (DATA / "hands-version-1.jsonl").read_text().splitlines()


def views():
    hands = [razz.play_hand(["random"] * players, seed=1, number=0) for players in (2, 8)]
    seen = [hand.view(None).to_json() for hand in hands]
    watcher = lambda view: seen.append(view.to_json()) or razz.decide("random", view)  # noqa: E731
    razz.simulate([watcher] * 3, 3, stacks=[30, 99, 200], seed=1)
    seen += [played(random.Random(seed)).view(0).to_json() for seed in range(20)]
    return seen + (DATA / "version-3.jsonl").read_text().splitlines()


def solutions():
    hands, rules = ["(A2)5 K 7 2 (x)", "(A3,44)6 8 Q 3 (9)"], razz.Rules(max_bets=2)
    razz.solve(hands, pot=84, dead="K", rules=rules).save(path := FOLDER / "seventh.razz")
    return [file.read_bytes() for file in (path, *DATA.glob("*.razz"))]


def strategies():
    return [file.read_bytes() for file in (*DATA.glob("*.strategy"), *DATA.glob("*.training"))]


def networks():
    return [(DATA / "networks-version-1.networks").read_bytes()]


def c_calls():
    return ["\0" * 64]


def checkpoints():
    (path := FOLDER / "checkpoint.json").unlink(missing_ok=True)
    razz.simulate(["caller", "random"], 50, seed=1, checkpoint=path)
    return [path.read_text(), (DATA / "checkpoint-version-1.json").read_text()]


def histories():
    texts = [written(room, *hand, 1, "$") for room in ROOMS for hand in islice(room_hands(room), 8)]
    for seed in range(20):
        form = ("pokerstars", "phh")[seed % 2]
        texts.append(razz.format_hand(played(random.Random(seed)), viewer=0, format=form))
    files = [*ROOT.glob("examples/*.phh"), *ROOT.glob("examples/*.txt"), *DATA.glob("*.phhs")]
    return texts + [file.read_text("utf-8") for file in files]


def fuzz(command, seeds, longest):
    (corpus := FOLDER / f"{seeds.__name__}-corpus").mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(text if isinstance(text, bytes) else text.encode())
    limits = (f"-max_total_time={SECONDS}", f"-max_len={longest}", "-timeout=60")
    run(*command, corpus, *limits, f"-artifact_prefix={FOLDER}/{seeds.__name__}-")


@pytest.mark.parametrize(
    ("seeds", "longest"),
    [
        (cards, 200),
        (ranges, 300),
        (saved_hands, 4000),
        (solutions, 60_000),
        (strategies, 200_000),
        (networks, 40_000),
        (views, 6000),
        (c_calls, 1000),
    ],
)
def test_with_libfuzzer(seeds, longest):
    need("clang++", "clang libclang-rt-dev")
    flags = "-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
    options = ("-DCMAKE_CXX_COMPILER=clang++", f"-DCMAKE_CXX_FLAGS={flags}", "-DLIBFUZZER=ON")
    run("cmake", "-GNinja", "-S", ROOT / "tests" / "cpp", "-B", FOLDER, *options)
    run("cmake", "--build", FOLDER, "--target", f"fuzz_{seeds.__name__}")
    fuzz([FOLDER / f"fuzz_{seeds.__name__}"], seeds, longest)


@pytest.mark.parametrize(("seeds", "longest"), [(checkpoints, 1500), (histories, 6000)])
def test_with_atheris(seeds, longest):
    # Not among the usual tools, as it has no wheel for many platforms.
    run(sys.executable, "-m", "pip", "install", "atheris")
    fuzz([sys.executable, ROOT / "tests" / "fuzz" / f"{seeds.__name__}.py"], seeds, longest)
