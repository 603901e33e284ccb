"""A strategy's file."""

import hashlib
import io
import pickle
import struct
from dataclasses import replace

import numpy as np
import pytest

import razz
from paths import DATA
from razz import _core
from razz._formats.migrations import strategy_digest
from strategy_files import (
    CHARTS,
    CHARTS_OF_VERSION_2,
    SIGNATURE,
    contents_of,
    file_of,
    heading,
    loaded,
    sealed,
)

SAMPLE = DATA / "strategy-version-1.strategy"
NO_CHARTS = bytes((CHARTS + 7) // 8)


def arbitrary_leans(charts=CHARTS):
    """Every lean of every chart, from a formula that no library's version can change."""
    places = np.arange(charts * 64, dtype=np.uint32) * np.uint32(2654435761)
    return ((places ^ places >> 15) * np.uint32(2246822519) >> 27).astype(np.int8).reshape(
        -1, 32, 2
    ) - 16


def after_the_rules(file):
    """Which are written in the current version."""
    return contents_of(file).partition(b"}}")[2]


def test_the_expert_is_saved_as_it_ships(tmp_path):
    razz.expert().save(tmp_path / "pinned")
    shipped = (DATA.parents[1] / "data" / "expert.strategy").read_bytes()
    assert after_the_rules((tmp_path / "pinned").read_bytes()) == after_the_rules(shipped)
    assert len(shipped) <= 10_000_000
    assert (
        repr(razz.expert())
        == "<Strategy for tables of 2, 3, 4, 5, 6, 7, 8: 10,000,000 deals, seed 1>"
    )


def test_search_is_saved_too(tmp_path):
    plain = razz.Strategy.load(SAMPLE)
    plain.with_search(0.02).save(tmp_path / "searching")
    again = razz.Strategy.load(tmp_path / "searching")
    assert again == plain.with_search(0.02) == pickle.loads(pickle.dumps(again))
    assert again not in (plain, plain.with_search())
    assert repr(again).endswith("search to 0.02>")


def test_version_3_has_the_street_of_its_search():
    strategy = razz.Strategy.load(DATA / "strategy-version-3.strategy")
    assert strategy == razz.Strategy.load(SAMPLE).with_search(0.25, street=4)
    assert repr(strategy).endswith("search to 0.25 from street 4>")


def test_version_1_keeps_its_meaning(tmp_path):
    """These results rest on every table, bucket and chart. To change any needs a new version."""
    file = file_of(arbitrary_leans(), tables=0b10000010)
    strategy = loaded(tmp_path, file)
    assert strategy._bytes() == file
    nets = [razz.simulate([strategy] * seats, 20_000, seed=1).net[0] for seats in (2, 3, 8)]
    assert nets == [6932, -10869, 7327]


def heading_2(*, stacks=((50,),), start=b"\0", style=(0,) * 15):
    """Tables of 2 and 8, with one further set of rules."""
    first, further = heading(tables=0b10000010), heading(rules=razz.Rules(ante=0))
    rules = further[: 8 + int.from_bytes(further[:8], "little")]
    sets = b"".join(struct.pack(f"<B{len(one)}q", len(one), *one) for one in stacks)
    games = struct.pack("<H", 1) + rules + struct.pack("<H", len(stacks)) + sets
    return first[:-8] + games + start + first[-8:] + struct.pack("<15d", *style)


def test_version_2_keeps_its_meaning(tmp_path):
    leans = arbitrary_leans(CHARTS_OF_VERSION_2)
    bits = np.packbits(leans.any(axis=(1, 2)), bitorder="little").tobytes()
    style = [0.1] * 5 + [-0.2] * 5 + [0, 0.1, 0.2, 0.3, 0.4]
    file = sealed(heading_2(style=style) + bits + leans.tobytes(), version=2)
    strategy = loaded(tmp_path, file)
    assert strategy._bytes() == file
    assert strategy.style == razz.Style(0.1, -0.2, (0, 0.1, 0.2, 0.3, 0.4))
    games = [razz.Rules(), razz.Rules(small_bet=40, ante=3, bring_in=10, rake_bps=300)]
    nets = [
        razz.simulate([strategy] * len(stacks), 20_000, rules=rules, stacks=stacks, seed=1).net[0]
        for rules in games
        for stacks in ([9999] * 2, [70, 150], [9999] * 8, [30, 500, 75, 140, 20, 260])
    ]
    assert nets == [9346, -995, 17358, 76613, 9710, -11946, -233274, 67019]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"stacks": [[]]}, "a set of stacks has 0"),
        ({"stacks": [[5, 5]]}, "a set of stacks has 2"),
        ({"stacks": [[-1]]}, "a stack must be"),
        ({"stacks": [[5]] * 1001}, "the number of sets of stacks"),
        ({"start": b"\1" + bytes(19)}, "no training is as it describes"),
        ({"start": b"\2\6" + bytes(18)}, "no training is as it describes"),
        ({"style": [float("nan")] * 15}, "looseness must be"),
    ],
)
def test_a_bad_file_of_version_2_is_refused_by_name(tmp_path, fields, message):
    file = sealed(heading_2(**fields) + bytes((CHARTS_OF_VERSION_2 + 7) // 8), version=2)
    with pytest.raises(razz.RazzError, match=f"cannot load the strategy: .*{message}"):
        loaded(tmp_path, file)


def test_samples_of_version_2_still_open(tmp_path):
    strategy = razz.Strategy.load(DATA / "strategy-version-2.strategy")
    assert strategy.style == razz.Style(noise=0.25)
    (tmp_path / "run").write_bytes((DATA / "training-version-2.training").read_bytes())
    options = {"rules": [razz.Rules(), razz.Rules(ante=0)], "stacks": [30, [20, 50, 90]]}
    options |= {"start": razz.Strategy.load(SAMPLE), "against": "caller"}
    assert razz.train(3, 1, checkpoint=tmp_path / "run", **options) == strategy.with_style()


def test_samples_of_version_1_still_open(tmp_path):
    strategy = razz.Strategy.load(SAMPLE)
    assert repr(strategy) == "<Strategy for tables of 2, 3: 1 deal against an opponent, seed 1>"
    assert after_the_rules(strategy._bytes()) == after_the_rules(SAMPLE.read_bytes())
    # Checkpoints of the release know a strategy by the digest of the file that it wrote.
    assert strategy_digest(strategy._bytes()) == hashlib.sha256(SAMPLE.read_bytes()).hexdigest()
    pickled, measure = pickle.loads((DATA / "strategy-version-1.pickle").read_bytes())
    now = razz.exploitability("tight", street=7, hands=40, seed=1)
    assert (pickled, measure) == (strategy, replace(now, ci95=1.613330644653404))
    (tmp_path / "run").write_bytes((DATA / "training-version-1.training").read_bytes())
    assert razz.train([2, 3], 1, against="caller", checkpoint=tmp_path / "run") == strategy


def test_any_cut_or_changed_byte_is_refused():
    file = SAMPLE.read_bytes()
    places = [*range(400), *range(400, len(file), 97), *range(len(file) - 70, len(file))]
    for place in places:
        changed = file[:place] + bytes([file[place] ^ 1 << place % 8]) + file[place + 1 :]
        for damaged in (file[:place], changed):
            with pytest.raises(razz.RazzError, match="cannot load the strategy"):
                _core.load_strategy(io.BytesIO(damaged).read)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"", "it is empty"),
        (pickle.dumps(razz.Rules()), "some other kind of file"),
        (SAMPLE.read_bytes().replace(b"\r\n", b"\n"), "some other kind of file"),
        (SAMPLE.read_bytes() + b"\n", "more follows its end"),
        (sealed(contents_of(SAMPLE.read_bytes()), version=4), "later release"),
        (SIGNATURE + struct.pack("<IQ", 1, 10**8), "larger than any such file"),
        (sealed(heading()), "runs past its end"),
        (sealed(heading() + NO_CHARTS + bytes(64)), "more follows its last chart"),
        (sealed(heading() + b"\1" + NO_CHARTS[1:]), "runs past its end"),
        (sealed(heading() + NO_CHARTS[1:] + b"\x80" + bytes(64)), "too many charts"),
        (sealed(heading(tables=0) + NO_CHARTS), "no training is as it describes"),
        (sealed(heading(tables=3) + NO_CHARTS), "no training is as it describes"),
        (sealed(heading(counter=2) + NO_CHARTS), "no training is as it describes"),
        (sealed(heading(deals=-1) + NO_CHARTS), "no training is as it describes"),
        (sealed(heading(accuracy=1e-9) + NO_CHARTS), "accuracy"),
        (sealed(heading().replace(b'"max_bets":4', b'"max_bets":0') + NO_CHARTS), "max_bets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name(tmp_path, file, message):
    with pytest.raises(
        razz.RazzError, match=f"made.strategy: cannot load the strategy: .*{message}"
    ):
        loaded(tmp_path, file)


def test_a_missing_file_or_folder(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        razz.Strategy.load(tmp_path / "nowhere")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        razz.Strategy.load(SAMPLE).save(tmp_path / "nowhere" / "file")
