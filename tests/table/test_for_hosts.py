"""What saves a host from knowing poker or reading English: options, codes and schemas."""

import json
import pickle
import random
from collections import Counter
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import razz
from driven_tables import Room, table_of
from paths import DATA
from razz import Action, RazzError, _core
from real_tables import Crowd, new_hand, random_options


def test_an_option_is_what_taking_it_does():
    rng, met = random.Random(1), Counter()
    for _ in range(600):
        rules, stacks, deck, options = random_options(rng)
        hand, crowd = new_hand(rules, stacks, deck, options), Crowd(rng, deck)
        while not hand.is_over:
            view = hand.view(None)
            assert tuple(option.action for option in view.options) == hand.legal_actions
            for option in view.options:
                trial = hand.copy()
                trial.act(option.action)
                event = trial.events[len(hand.events)]
                is_all_in = event.amount == view.stacks[view.actor]
                assert option[1:] == (event.kind, event.amount, is_all_in)
                met[option.verb, option.all_in] += 1
            crowd.step(hand)
        assert hand.view(0).options == ()
    paid = ["bring-in", "call", "bet", "complete", "raise"]
    assert set(met) == {("fold", False), ("check", False)} | {
        (verb, all_in) for verb in paid for all_in in (False, True)
    }


def test_options_by_the_rule_book():
    def options(line, stacks=(100, 100), hands=("(xx)K", "(xx)2")):
        return [option[1:] for option in razz.spot(hands, line, stacks=stacks).options]

    fold = "fold", 0, False
    assert options("") == [("bring-in", 5, False), ("complete", 10, False)]
    assert options("c") == [fold, ("call", 5, False), ("complete", 10, False)]
    assert options("c r", (12, 100)) == [fold, ("call", 5, True)]
    assert options("c r", (100, 100)) == [fold, ("call", 5, False), ("raise", 15, False)]
    fourth = "(xx)KQ", "(xx)23"
    assert options("c c", (100, 13), fourth) == [("check", 0, False), ("bet", 6, True)]
    # Under half a bet is no full wager, so the next one completes it.
    three = "(xx)KQ", "(xx)23", "(xx)JT"
    assert options("c c c r", (99, 9, 99), three)[2] == ("complete", 10, False)


def test_the_options_of_a_stored_view():
    """The first was written before views had options."""
    before = razz.View.from_json((DATA / "view-version-4.json").read_text())
    assert [option.verb for option in before.options] == ["fold", "bring-in", "complete"]
    text = (DATA / "view-options-version-5.json").read_text()
    now = [option._asdict() for option in razz.View.from_json(text).options]
    assert now == json.loads(text)["options"] != []


def in_play(**options):
    """Seat 5 is sitting out, and seat 0 is empty."""
    table = table_of({1: 100, 2: 100, 4: 100, 5: 100}, **options)
    table.sit_out(5)
    table.start_hand()
    return table


def waited_for(table):
    return table.waiting_for[1]


def another(table):
    return next(seat for seat in table.dealt_in if seat != waited_for(table))


def at_showdown():
    table = in_play()
    while table.waiting_for[0] == "action":
        table.act(Action.CALL, waited_for(table))
    return table


def with_a_forfeit():
    table = in_play()
    table.forfeit(1)
    return table


def over():
    table = with_a_forfeit()
    table.forfeit(2)
    return table


def manual():
    return in_play(dealer="manual")


REFUSALS = [
    ("stale_turn", in_play, lambda t: t.act(1, waited_for(t), t.turn - 1)),
    ("stale_turn", in_play, lambda t: t.act(0, another(t), t.turn + 1)),
    ("stale_turn", over, lambda t: t.time_out(t.turn - 1)),
    ("not_your_turn", in_play, lambda t: t.act(1, another(t))),
    ("not_your_turn", in_play, lambda t: t.muck(another(t))),
    ("not_your_turn", manual, lambda t: t.act(1, waited_for(t))),
    ("not_your_turn", at_showdown, lambda t: t.show(another(t))),
    ("not_your_turn", at_showdown, lambda t: t.act(1, another(t))),
    ("not_your_turn", in_play, lambda t: razz.decide("tight", t.view(another(t)))),
    ("illegal_action", in_play, lambda t: t.act(0, waited_for(t))),
    ("illegal_action", in_play, lambda t: t.act(3, waited_for(t))),
    ("illegal_action", in_play, lambda t: t.show(waited_for(t))),
    ("illegal_action", in_play, lambda t: t.deal("As")),
    ("illegal_action", at_showdown, lambda t: t.act(1, waited_for(t))),
    ("not_in_hand", in_play, lambda t: t.act(1, 5)),
    ("not_in_hand", with_a_forfeit, lambda t: t.forfeit(1)),
    ("no_hand", over, lambda t: t.act(1, 4)),
    ("no_hand", over, lambda t: t.hand.act(1)),
    ("no_hand", lambda: table_of({1: 9}), lambda t: t.time_out()),
    ("hand_in_play", in_play, lambda t: t.start_hand()),
    ("hand_in_play", in_play, lambda t: t.leave(1)),
    ("seat_taken", in_play, lambda t: t.sit(1, 9)),
    ("seat_empty", in_play, lambda t: t.add_chips(0, 9)),
    ("seat_empty", in_play, lambda t: t.act(1, 0)),
    ("too_few_players", lambda: table_of({1: 9}), lambda t: t.start_hand()),
    ("bad_argument", in_play, lambda t: t.sit(9, 9)),
    ("bad_save", in_play, lambda t: razz.Table.from_json(t.to_json()[:-9])),
    ("bad_save", in_play, lambda t: razz.Hand.from_json(t.to_json())),
    ("bad_save", in_play, lambda t: razz.View.from_json("{}")),
    ("bad_save", in_play, lambda t: razz.Strategy.load(DATA / "betting.json")),
    ("bad_save", in_play, lambda t: razz.Solution.load(DATA / "betting.json")),
    ("player_failed", in_play, lambda t: razz.simulate([lambda view: 1 / 0, "tight"], 9)),
    ("bad_history", in_play, lambda t: list(razz.read_hands(DATA / "betting.json"))),
    (
        "out_of_memory",
        in_play,
        lambda t: razz.solve(["(xx)5K7", "(xx)68Q"], pot=84, rules=razz.Rules(max_bets=60)),
    ),
]


@pytest.mark.parametrize(("code", "make", "call"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_a_refusal_has_its_code(code, make, call):
    with pytest.raises(RazzError) as caught:
        call(make())
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (caught.value.code, copy.code, str(copy)) == (code, code, str(caught.value))


def schema(name):
    return json.loads((Path(razz.get_schema_dir()) / f"{name}.schema.json").read_text())


def test_all_that_is_written_fits_the_schemas():
    view, event, rules = (Draft202012Validator(schema(n)) for n in ("view", "event", "rules"))
    kinds, verbs = set(), set()
    for seed in range(14):
        room = Room(seed, Counter())
        for step in range(300):
            room.step()
            fields = json.loads(room.table.view(room.rng.choice([None, 0, 1])).to_json())
            if step % 8 == 0 or not {o["verb"] for o in fields["options"]} <= verbs:
                view.validate(fields)
                rules.validate(fields["rules"])
                verbs |= {option["verb"] for option in fields["options"]}
            for new in (each for each in fields["events"] if each["kind"] not in kinds):
                event.validate(new)
                kinds.add(new["kind"])
    assert (kinds, len(verbs)) == (set(razz.EventKind), 7)


def test_the_schemas_refuse_what_is_not_written():
    validator, good = Draft202012Validator(schema("view")), json.loads(in_play().view(1).to_json())
    assert validator.is_valid(good)
    for name in good:
        assert not validator.is_valid({key: good[key] for key in good if key != name})
        assert not validator.is_valid(good | {name: "text"})
    for change in ({"deck": []}, {"hole": [52]}, {"events": [{}]}, {"rules": {}}):
        assert not validator.is_valid(good | change)


def test_each_schema_stands_alone_and_they_agree():
    parts = schema("view")["$defs"]
    for name in ("view", "event", "rules"):
        Draft202012Validator.check_schema(schema(name))
    for name in ("event", "rules"):
        assert parts[name].items() <= schema(name).items()
    assert schema("event")["$defs"] == {"card": parts["card"]}
    assert list(parts["rules"]["properties"]) == [name for name, *_ in _core.RULES_FIELDS]
    assert parts["event"]["properties"]["kind"]["enum"] == list(razz.EventKind)
