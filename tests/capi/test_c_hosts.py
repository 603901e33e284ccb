"""Bots, JSON and cancelling through the C library, with no hand that holds every card."""

import ctypes as c
import json

import pytest

import c_library as lib
import razz
from c_arguments import c_rules
from driven_tables import table_of
from paths import DATA

SIMPLE = ["caller", "random", "tight", "loose", "equity"]


@pytest.fixture(scope="module")
def expert(library):
    file = razz.expert()._bytes()
    return library.handle("strategy_load", file, len(file))


def twin(library, table):
    saved = table.to_json().encode()
    return library.handle("table_restore", saved, len(saved))


def refusal(library, name, *arguments):
    return library.status(name, *arguments), library.status("last_error_code").decode()


def test_a_bot_decides_from_a_seat_or_from_json_as_it_does_in_python(library, expert):
    bots = {name: {"built_in": number} for number, name in enumerate(SIMPLE)}
    bots["expert"] = {"strategy": expert}
    table, taken = table_of({1: 9999, 3: 9999, 4: 9999}, showdown="all"), set()
    for _ in range(12):
        table.start_hand()
        while table.waiting_for:
            seat, handle = table.waiting_for[1], twin(library, table)
            view = table.view(seat)
            text = view.to_json().encode()
            for name, bot in bots.items():
                own, given = lib.DecideOptions(**bot), {"has_random": 1, "random": 0.9}
                action = library.call("table_decide", handle, seat, own, c.c_int32()).value
                assert action == razz.decide(name, view)
                mixed = lib.DecideOptions(**bot, **given)
                found = library.call("view_decide", text, len(text), mixed, c.c_int32()).value
                assert found == razz.decide(name, view, random=0.9)
                taken.add(action)
            other = 1 if seat != 1 else 3
            not_its_turn = refusal(library, "table_decide", handle, other, own, c.c_int32())
            assert not_its_turn == (lib.BAD_ARGUMENT, "not_your_turn")
            library.status("table_free", handle)
            table.act(razz.decide("loose", view), seat)
    assert taken == {0, 1, 2}


def test_a_search_can_be_stopped_and_then_decides_as_ever(library, expert):
    searching = library.handle("strategy_with_search", expert, 0.0001)
    view = razz.spot(["(xx)5K73", "(A2)68Q2"], "c c c c c c")
    text, told, answer = view.to_json().encode(), [], [1]
    progress = lib.Progress(lambda done, total, _: told.append(done) or answer[0] * (done >= 5))
    options = lib.DecideOptions(strategy=searching, has_random=1, random=0.5, progress=progress)
    action = c.c_int32(-1)
    stopped = refusal(library, "view_decide", text, len(text), options, action)
    assert (stopped, action.value, max(told)) == ((lib.STOPPED, "stopped"), -1, 5)
    answer[0] = 0
    library.call("view_decide", text, len(text), options, action)
    assert action.value == razz.decide(razz.expert().with_search(0.0001), view, random=0.5)
    assert max(told) > 20


@pytest.mark.parametrize(("method", "samples"), [(1, 0), (2, 10**14)], ids=["exact", "sampled"])
def test_equity_can_be_stopped(library, method, samples):
    hands, told = (c.c_char_p * 3)(b"A23", b"456", b"789"), []
    progress = lib.Progress(lambda done, total, _: told.append((done, total)) or len(told) > 2)
    options = lib.EquityOptions(method=method, samples=samples, progress=progress)
    stopped = refusal(library, "equity", hands, 3, options, lib.EquityResult())
    assert (stopped, len(told), told[-1][1]) == ((lib.STOPPED, "stopped"), 3, samples)


def test_watching_equity_does_not_change_it(library):
    hands, told = (c.c_char_p * 2)(b"A23", b"(xx)8"), []
    progress = lib.Progress(lambda done, total, _: told.append((done, total)) or 0)
    options = lib.EquityOptions(method=2, samples=200_000, seed=1, seeded=1, progress=progress)
    found = library.call("equity", hands, 2, options, lib.EquityResult())
    expected = razz.equity(["A23", "(xx)8"], method="sample", samples=200_000, seed=1)
    assert (tuple(found.equity[:2]), told[-1]) == (expected.equity, (200_000, 200_000))


@pytest.mark.parametrize(
    "given", [{}, {"small_bet": 25, "chip": 5}, {"rake_cap": 3, "tie_break": "seat", "ante": None}]
)
def test_rules_as_json(library, given):
    text, rules = json.dumps(given).encode(), razz.Rules(**given)
    read = library.call("rules_from_json", text, len(text), lib.Rules())
    assert bytes(read) == bytes(c_rules(rules))
    in_a_view = json.loads(razz.Table(rules).view(None).to_json())["rules"]
    assert json.loads(library.text("rules_json", read)) == in_a_view


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b'{"smallBet":2}', "unknown or repeated"),
        (b'{"ante":1,"ante":2}', "unknown or repeated"),
        (b'{"ante":-1}', "ante must be"),
        (b'{"free_fold":1}', "true or false"),
        (b"[]", "an object"),
    ],
)
def test_bad_rules_as_json(library, text, cause):
    assert library.status("rules_from_json", text, len(text), lib.Rules()) == lib.BAD_ARGUMENT
    assert cause in library.status("last_error").decode()


def test_a_hands_events_and_options(library):
    hand = razz.Hand(razz.Rules(), [100, 9], deck="Ac 6d 2c 7d 3c Kd")
    saved = hand.to_json().encode()
    handle = library.handle("hand_restore", saved, len(saved))
    for seat, since in ((0, 0), (1, 3), (None, 2), (0, 99)):
        listed = library.text("hand_events_json", handle, -1 if seat is None else seat, since)
        assert json.loads(listed) == json.loads(hand.view(seat).to_json())["events"][since:]
    options = library.call("hand_action_options", handle, lib.ActionOptions())
    assert (options.count, options.cost[:2], options.all_in[:2]) == (2, [5, 7], [0, 1])


def test_a_stored_view_is_written_in_the_current_version(library):
    text = (DATA / "view-version-4.json").read_bytes()
    assert library.text("view_migrate", text, len(text)) == razz.View.from_json(text).to_json()


def test_ranks_without_suits_and_the_back_end(library):
    ids, count = (c.c_uint8 * 7)(), c.c_size_t()
    library.call("parse_ranks", b"A2345KK", ids, 7, count)
    assert (count.value, len(set(ids)), razz.evaluate(list(ids))) == (7, 7, 1)
    assert refusal(library, "parse_ranks", b"A23", ids, 2, count) == (lib.TOO_SMALL, "too_small")
    assert library.text("backend") == razz.backend()
