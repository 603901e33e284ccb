import decimal
import io
import math
import random
import tomllib
from decimal import Decimal
from itertools import islice

import pytest

import razz
from outcomes import outcome
from paths import DATA
from phh_lines import TIED
from phh_sample import RECORD
from phh_writer import phh
from razz import Hand, HistoryError, RazzError, Rules, read_hands, write_hands
from room_sample import RECORD as ROOM_RECORD, TEXT as ROOM_TEXT
from tables import play_out, random_hand, random_style

SAMPLE = DATA / "hands-version-1.phhs"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "hands.phhs"


def test_2000_hands_under_all_options_survive_a_write_and_a_read(path):
    rng, hands = random.Random(1), []
    for number in range(2200):
        hand, choose = random_hand(rng)[0], random_style(rng)
        for _ in islice(
            iter(lambda h=hand: h.is_over, True), None if number < 2000 else number % 9
        ):
            hand.act(choose(hand.legal_actions))
        hands.append(hand)
    write_hands(path, iter(hands))
    records = list(read_hands(path))
    assert [record.id for record in records] == [str(n + 1) for n in range(len(hands))]
    for hand, record in zip(hands, records, strict=True):
        assert outcome(record.replay()) == outcome(hand)

    write_hands(path, records[:100])
    assert list(read_hands(path)) == records[:100]


def stored():
    rules = Rules(small_bet=20, tie_break="seat", rake_bps=500, rake_cap=9)
    return [play_out(Hand(rules, [90, 30, 300], seed=1)), RECORD, ROOM_RECORD]


def test_version_1_still_opens():
    for thing, record in zip(stored(), read_hands(SAMPLE), strict=True):
        hand = thing if isinstance(thing, Hand) else thing.replay()
        assert outcome(record.replay()) == outcome(hand)


def test_a_rooms_details_and_exact_money_are_written(tmp_path):
    with decimal.localcontext(prec=2):
        write_hands(tmp_path / "one.phh", ROOM_RECORD)
    fields = tomllib.loads((tmp_path / "one.phh").read_text("utf-8"), parse_float=Decimal)
    assert [str(stack) for stack in fields["finishing_stacks"]] == ["1023.55", "11.75", "26.90"]
    expected = {"venue": "PokerStars", "seats": [1, 2, 4], "currency": "USD", "hand": 1001}
    assert fields.items() >= (expected | {"year": 2024, "_rake": Decimal("0.30")}).items()
    assert "_max_bets" not in fields


def test_what_a_phh_file_states_is_kept(path):
    more = {"antes": [1, 3], "ante_trimming_status": False, "event": "Friday", "_mine": [1, 2]}
    (record,) = read_hands(io.BytesIO(phh([math.inf, 100], TIED, hand="007", **more).encode()))
    write_hands(path, [record])
    fields = tomllib.loads(path.read_text())["1"]
    assert fields.items() >= (more | {"hand": "007", "starting_stacks": [math.inf, 100]}).items()
    assert outcome(next(read_hands(path)).replay()) == outcome(record.replay())


@pytest.mark.parametrize(
    "name",
    [
        '"]\n[2]\nvariant = "NT',
        "'''",
        "\\",
        "\x1b[2J\x00\x7f",
        "\u2028\x85\r",
        "a." * 50,
        "[red]=1+1",
    ],
    ids=range(7),
)
def test_names_stay_text(path, run, name):
    (record,) = read_hands(
        io.BytesIO(phh([100, 100], TIED, players=[name, "b"], hand=name).encode())
    )
    write_hands(path, [record] * 2)
    assert [(r.id, r.players[0]) for r in read_hands(path)] == [(name, name)] * 2
    for option in ("--equity", "--summary"):
        output = run("replay", path, option)[1]
        assert output.replace("\n", "").isprintable()
        assert name in output or not name.isprintable()


def test_stated_house_rules_are_held_to(path):
    hand = play_out(Hand(Rules(), [900, 900], seed=1), lambda legal: legal[-1])
    write_hands(path, [hand])
    text = path.read_text()
    for old, new, message in [
        ("_max_bets = 4", "_max_bets = 3", "capped at 3"),
        ("_max_bets = 4", '_max_bets = "4"', "_max_bets must be an integer"),
        ("_razz_version = 5", "_razz_version = 6", "later release"),
    ]:
        with pytest.raises(HistoryError, match=message):
            list(read_hands(io.BytesIO(text.replace(old, new).encode())))


@pytest.mark.parametrize(
    ("name", "hands", "error", "message"),
    [
        ("a.phh", [RECORD, RECORD], RazzError, "holds one hand"),
        ("a.phh", [], RazzError, "no hand"),
        ("a.phhs", [RECORD, "text"], TypeError, "hands and records, not str"),
    ],
)
def test_a_failed_write_leaves_the_old_file(tmp_path, name, hands, error, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(error, match=message):
        write_hands(tmp_path / name, hands)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_simulation_saves_its_hands(path):
    set_up = {"players": ["tight", "random", "tight"], "seed": 1, "duplicate": True}
    result = razz.simulate(hands=900, first_hand=30, out=path, **set_up)
    assert result == razz.simulate(hands=900, first_hand=30, **set_up)
    nets = dict.fromkeys(["tight 1", "random", "tight 2"], 0)
    for record in read_hands(path):
        hand = razz.play_hand(number=int(record.id), **set_up)
        assert outcome(record.replay()) == outcome(hand)
        for name, payoff in zip(record.players, hand.payoffs, strict=True):
            nets[name] += payoff
    assert tuple(nets.values()) == result.net


def test_the_command_converts_the_good_hands(tmp_path, path, run):
    source = tmp_path / "room.txt"
    source.write_text(ROOM_TEXT + ROOM_TEXT[:500] + "\n" + ROOM_TEXT, "utf-8")
    status, output, _ = run("replay", source, "--out", path)
    assert (status, output) == (1, "2 hands written, 1 damaged and left out.\n")
    assert [record.replay().payoffs for record in read_hands(path)] == [(305, -25, -310)] * 2

    before = path.read_bytes()
    for inputs in ([path], [tmp_path], [tmp_path / "absent"]):
        assert run("replay", *inputs, "--out", path)[0] == 2
    assert run("replay", path, "--out", source)[0] == 2
    assert path.read_bytes() == before


def fields_written(record, path):
    write_hands(path, [record])
    return tomllib.loads(path.read_text("utf-8"))["1"]


def test_a_rooms_time_zone_is_an_abbreviation(path):
    by_the_first_release = list(read_hands(SAMPLE))[-1]
    for record in (ROOM_RECORD, by_the_first_release):
        fields = fields_written(record, path)
        assert (fields.get("time_zone"), fields["time_zone_abbreviation"]) == (None, "ET")
    for zone in ("America/Toronto", "UTC"):
        (record,) = read_hands(io.BytesIO(phh([100, 100], TIED, time_zone=zone).encode()))
        assert fields_written(record, path)["time_zone"] == zone


@pytest.mark.parametrize(
    ("names", "read_as"),
    [(["", "p1"], ("p1'", "p1")), (["p2", ""], ("p2", "p2'")), (None, ("p1", "p2"))],
)
def test_players_with_no_name_stay_distinct_and_nameless(path, names, read_as):
    (record,) = read_hands(io.BytesIO(phh([100, 100], TIED, players=names).encode()))
    assert (record.players, fields_written(record, path).get("players")) == (read_as, names)
    assert next(read_hands(path)).players == read_as


@pytest.mark.parametrize("value", ["5%", 0.05, 3, -1, True, [1, 2]])
@pytest.mark.parametrize("field", ["_rake", "_unit", "_chip", "_max_bets"])
def test_another_programs_field_is_ignored(path, field, value):
    text = phh([100, 100], TIED, finishing_stacks=[100, 100], **{field: value})
    (record,) = read_hands(io.BytesIO(text.encode()))
    write_hands(path, [record])
    for each in (record, *read_hands(path)):
        assert (each.unit, each.replay().payoffs, each.replay().rules.chip) == (1, (0, 0), 1)


def test_a_rate_called_rake_does_not_stand_for_the_amount():
    for rate in ("5%", 0.05):
        text = phh([100, 100], TIED, finishing_stacks=[100, 99], _rake=rate)
        assert next(read_hands(io.BytesIO(text.encode()))).replay().rake == 1


def test_a_read_only_file_is_not_replaced(path):
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_hands(path, [RECORD])
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]
