"""Table, driven with every call, beside a ledger and a Hand that the test keeps for itself."""

import copy
import json
import pickle

import pytest

import razz
from column_players import short_policy
from driven_tables import drive, table_of
from json_damage import places
from own_players import batch_caller, mix
from paths import DATA
from razz import Action, IllegalAction, RazzError, Rules, Table
from scripted_hands import RULES

SAVED = (DATA / "version-3.jsonl").read_text().splitlines()[2]


def test_every_call_legal_or_not():
    met = drive(range(100))
    # Twelve calls, each both taken and refused, and two hard cases.
    assert (len(met), min(met.values()) >= 20) == (26, True), met


def refused(table, message, call, *arguments, error=IllegalAction):
    before = table.to_json()
    with pytest.raises(error, match=message):
        getattr(table, call)(*arguments)
    assert table.to_json() == before


def test_a_refusal_names_its_cause_in_the_tables_seats():
    table = table_of({2: 50})
    refused(table, "seat 2 is taken", "sit", 2, 9)
    refused(table, "seat must be 0 to 5, not 6", "sit", 6, 9, error=RazzError)
    refused(table, "chips must be 1 to", "sit", 0, 0, error=RazzError)
    refused(table, "a stack may be at most", "add_chips", 2, razz._core.MAX_STACK, error=RazzError)
    refused(table, "seat 3 is empty", "leave", 3)
    refused(table, "needs two players .* only one", "start_hand")
    refused(table, "no hand has been started", "time_out")
    refused(table, "no hand has been started", "history", None, error=RazzError)
    table.sit(5, 50), table.start_hand(), table.sit(0, 50)
    actor = table.waiting_for[1]
    refused(table, "seat 2 cannot leave in mid-hand", "leave", 2)
    refused(table, "the last one is not over", "start_hand", Rules(small_bet=100))
    refused(table, f"seat {7 - actor} is out of turn: seat {actor} is", "act", 1, 7 - actor)
    refused(table, "seat 0 was not dealt in", "forfeit", 0)
    refused(table, "rules", "start_hand", 5, error=TypeError)
    manual = table_of({0: 9, 1: 9}, dealer="manual")
    manual.start_hand()
    refused(manual, "a card is due", "time_out")


def test_a_stack_that_has_grown_past_the_limit_is_named():
    table = table_of({0: 10**12, 1: 10**12})
    table.start_hand()
    while table.waiting_for:
        table.time_out()
    winner = table.hand.pots[0].winners[0]
    refused(table, f"seat {winner} has won its way past .* must leave or sit out", "start_hand")
    assert Table.from_json(table.to_json()).leave(winner) == 10**12 + 1


def test_a_late_timer_never_hits_the_next_hand():
    table, turns = table_of({1: 500, 4: 500}), []
    for _ in range(20):
        table.start_hand()
        for turn in turns:
            refused(table, "is stale", "time_out", turn)
        while table.waiting_for:
            turns.append(table.turn)
            table.time_out(turns[-1])
    assert len(turns) == 40


def test_equal_stacks_go_out_together_and_shorter_ones_first():
    table = table_of({0: 3, 1: 2, 2: 3, 4: 50}, dealer="manual")
    table.start_hand()
    deck = list(range(47, 15, -1))
    wheel = razz.parse_cards("As 2s 3s 4s 5s 2h 3h")
    cards = {4: list(wheel), **{seat: deck[12 * seat : 12 * seat + 8] for seat in range(3)}}
    while table.waiting_for:
        kind, seat = table.waiting_for
        table.deal(cards[seat].pop()) if kind == "card" else table.act(Action.CALL, seat)
    assert (table.busted, table.stacks) == (((1,), (0, 2)), (0, 0, 0, None, 58, None))
    refused(table, "only one", "start_hand")


def test_only_the_latest_busts_are_kept():
    table = table_of({0: 1, 1: 1})
    while table.hand_number < 1200:
        for seat in (0, 1):
            table.leave(seat), table.sit(seat, 1)
        table.start_hand()
    assert (len(table.busted), table.stacks[table.busted[-1][0]]) == (1000, 0)
    assert Table.from_json(table.to_json()).busted == table.busted


def test_a_seed_deals_what_a_simulation_does_and_no_seed_is_never_saved():
    table = table_of({1: 10**6, 3: 10**6}, showdown="all")
    won = 0
    for _ in range(200):
        table.start_hand()
        while table.waiting_for:
            seat = table.waiting_for[1]
            table.act(razz.decide("random" if seat == 1 else "tight", table.view(seat)), seat)
        won += table.hand.payoffs[0]
    assert won == razz.simulate(["random", "tight"], 200, rules=RULES, seed=1).net[0]

    unseeded = table_of({0: 99, 1: 99}, seed=None)
    twins = [Table.from_json(unseeded.to_json()) for _ in range(20)]
    for twin in twins:
        twin.start_hand()
    assert len({twin.hand.events for twin in twins}) == 20


def test_a_tables_view_serves_as_its_hands_does():
    table, asked = table_of({1: 300, 2: 300, 3: 99, 5: 300}, showdown="all"), 0
    table.sit_out(2)
    for _ in range(6):
        table.start_hand()
        while table.waiting_for:
            view, own = table.view(table.waiting_for[1]), table.hand.view(table.hand.actor)
            for player in (*razz._core.PLAYERS, short_policy, batch_caller, mix):
                assert razz.decide(player, view) == razz.decide(player, own)
            assert view.sample(3).events == own.sample(3).events
            assert pickle.loads(pickle.dumps(view)).to_json() == view.to_json()
            assert (view.live[2], view.stacks[2], view.stacks[0]) == (False, 300, None)
            table.act(Action.CALL, view.seat)
            asked += 1
    assert asked == 90


def test_copies_and_the_hand_are_the_callers_own():
    table = table_of({0: 50, 1: 50})
    table.start_hand()
    before = table.to_json()
    table.hand.act(Action.CALL)
    for twin in (copy.copy(table), copy.deepcopy(table), pickle.loads(pickle.dumps(table))):
        assert twin.to_json() == before
        twin.time_out()
    assert table.to_json() == before


def test_a_damaged_table_is_refused_or_keeps_its_chips():
    for end in range(len(SAVED)):
        with pytest.raises(RazzError, match="cannot restore the table"):
            Table.from_json(SAVED[:end])
    saved, accepted = json.loads(SAVED), 0
    for parent, key in list(places(saved)):
        original = parent[key]
        for parent[key] in (None, True, -1, 0, 1, 3, 8, 51, 2**63 - 1, 0.5, "ask", [], [1, 2]):
            try:
                table = Table.from_json(json.dumps(saved))
            except RazzError:
                continue
            accepted += 1
            while table.waiting_for:
                table.time_out()
            chips = sum(filter(None, saved["seats"])) + sum(saved["added"])
            assert sum(filter(None, table.stacks)) + table.hand.rake == chips
        parent[key] = original
    assert accepted > 50


def test_each_saved_form_says_which_reader_it_needs():
    table = Table.from_json(SAVED)
    with pytest.raises(RazzError, match=r"Hand\.from_json"):
        Table.from_json(table.hand.to_json())
    with pytest.raises(RazzError, match="later release"):
        Table.from_json(json.dumps(json.loads(SAVED) | {"version": 6}))


def test_one_seat_antes_for_the_table_for_one_hand():
    table = razz.Table(razz.Rules(ante=0), seats=4, seed=1)
    for seat in (0, 1, 3):
        table.sit(seat, 100)
    for antes, message in (({2: 6}, "seat 2 has the largest ante"), ([0, 0, 6], "has 4 seats")):
        with pytest.raises(razz.RazzError, match=message):
            table.start_hand(antes=antes)
    for antes in ({3: 6}, [0, 0, None, 6]):
        copy = razz.Table.from_json(table.to_json())
        copy.start_hand(antes=antes)
        copy = razz.Table.from_json(copy.to_json())
        assert (copy.stacks, copy.view(0).pot) == ((100, 100, None, 94), 6)
        assert copy.view(0).sample(1).pot == 6
    while copy.waiting_for:
        copy.time_out()
    copy.start_hand()
    assert copy.view(0).pot == 0


def test_a_time_out_declines_a_bring_in_that_is_optional():
    for seed in range(99):
        table = razz.Table(razz.Rules(passed_bring_in="optional"), seats=3, seed=seed)
        table.sit(0, 2), table.sit(1, 99), table.sit(2, 99), table.start_hand()
        if 0 in table.view(None).legal_actions:
            break
    table.time_out()
    assert (table.waiting_for, table.hand.payoffs[1]) == (None, -2)
