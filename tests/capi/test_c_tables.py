"""Real tables and tournaments through the C library, against what Python gives."""

import ctypes as c
import json
import random

import c_library as lib
import razz
from c_arguments import c_rules, cards, seats
from real_tables import Crowd, new_hand, random_options
from tables import DECISIONS

WAITS = [None, "card", "action", "show"]
SHOWDOWNS = [None, "all", "ask", "cash"]


class Both:
    """Passes each step to a Python hand or table, and to its twin in C."""

    def __init__(self, c_library, kind, handle, game):
        self.library, self.kind, self.handle, self.game = c_library, kind, handle, game

    def __getattr__(self, name):
        return getattr(self.game, name)

    def both(self, name, arguments, c_name, *c_arguments):
        status = self.library.status(f"{self.kind}_{c_name}", self.handle, *c_arguments)
        try:
            getattr(self.game, name)(*arguments)
        except razz.IllegalAction as error:
            refusal = status, self.library.status("last_error").decode()
            assert refusal == (lib.ILLEGAL_ACTION, str(error))  # noqa: PT017
            assert self.library.status("last_error_code").decode() == error.code  # noqa: PT017
            raise
        assert status == lib.OK
        assert self.library.text(f"{self.kind}_save", self.handle) == self.game.to_json()
        wait = self.library.call(f"{self.kind}_waiting_for", self.handle, lib.Wait())
        found = wait.kind and (WAITS[wait.kind], None if wait.seat < 0 else wait.seat)
        assert (found or None, wait.turn) == (self.game.waiting_for, self.game.turn)

    def act(self, action, seat, turn=-1):
        name = "act" if self.kind == "table" else "act_at"
        self.both("act", (action, seat), name, seat, action, turn)

    def deal(self, card, turn):
        self.both("deal", (card,), "deal", 255 if card is None else card, turn)

    def show(self, seat, shown, turn):
        self.both("show", (seat, shown), "show", seat, bytes(shown or ()), len(shown or ()), turn)

    def muck(self, seat, turn):
        self.both("muck", (seat,), "muck", seat, turn)

    def forfeit(self, seat):
        self.both("forfeit", (seat,), "forfeit", seat)


def c_options(options):
    return {
        "dealer": options["dealer"] == "manual",
        "showdown": SHOWDOWNS.index(options["showdown"]),
    }


def test_hands(library):
    rng = random.Random(1)
    for _ in range(150):
        rules, stacks, deck, options = random_options(rng)
        given = lib.HandOptions(
            stacks=tuple(stacks), players=len(stacks), seeded=1, seed=1, **c_options(options)
        )
        if options["dealer"] == "auto":
            given.deck, given.deck_count = bytes(deck), 52
        if "antes" in options:
            given.antes = (c.c_int64 * len(stacks))(*options["antes"])
        handle = library.handle("hand_new", c_rules(rules), given)
        hand = Both(library, "hand", handle, new_hand(rules, stacks, deck, options))
        crowd = Crowd(rng, deck)
        while not hand.is_over:
            crowd.step(hand)
        library.status("hand_free", handle)


def test_the_first_size_of_a_hands_options_means_the_defaults(library):
    options = lib.HandOptions(stacks=(9, 9), players=2, seeded=1, dealer=1, showdown=2)
    options.size = lib.HandOptions.dealer.offset
    hand = library.handle("hand_new", c_rules(razz.Rules()), options)
    assert library.text("hand_save", hand) == razz.Hand(razz.Rules(), [9, 9], seed=0).to_json()


def check_result(result, table):
    assert (tuple(result.payoffs) if result.is_over else None) == table.payoffs
    columns = map(seats, result.pot_seats), map(seats, result.pot_winners)
    pots = zip(result.pot_amounts, *columns, result.pot_rakes, strict=True)
    assert (tuple(pots)[: result.pot_count], result.rake) == (table.pots, table.hand.rake)
    order = [table.dealt_in[place] for place in table.hand.showdown_order]
    assert result.showdown_order[: result.showdown_count] == order


def check_what_is_seen(c_library, handle, table, viewer):
    view, seat = table.view(viewer), -1 if viewer is None else viewer
    assert c_library.text("table_view_json", handle, seat) == view.to_json()
    seen = c_library.call("table_view", handle, seat, lib.View())
    stacks = tuple(None if stack == -1 else stack for stack in seen.stacks[: seen.players])
    assert (stacks, cards(seen.hole), seen.pot) == (
        view.stacks,
        cards(255 if card is None else card for card in view.hole),
        view.pot,
    )
    assert (tuple(map(bool, seen.live[:8])), seen.random) == (view.live, view.random)
    actions = DECISIONS | {"forfeit": 0}
    assert [tuple(step) for step in seen.decisions[: seen.decision_count]] == [
        (event.street, event.seat, actions[event.kind])
        for event in view.events
        if event.kind in actions
    ]
    state = c_library.call("table_read", handle, lib.TableState())
    assert (state.stacks[:], state.hand_number) == (seen.stacks[:], table.hand_number)
    assert (seats(state.sitting_out), seats(state.dealt_in)) == (table.sitting_out, table.dealt_in)
    events = [
        c_library.call("table_event", handle, seat, n, lib.Event())
        for n in range(state.event_count)
    ]
    assert [(list(razz.EventKind)[e.kind], cards(e.cards)) for e in events] == [
        (e.kind, tuple(card for card in e.cards if card is not None)) for e in view.events
    ]
    since, listed = len(events) // 2, json.loads(view.to_json())["events"]
    assert json.loads(c_library.text("table_events_json", handle, seat, since)) == listed[since:]
    options = c_library.call("table_action_options", handle, lib.ActionOptions())
    verbs = [list(razz.EventKind)[verb] for verb in options.verb]
    rows = zip(options.action, verbs, options.cost, options.all_in, strict=True)
    assert tuple(rows)[: options.count] == view.options
    check_result(c_library.call("table_result", handle, lib.Result()), table)
    busts = (
        c_library.call("table_busted", handle, n, c.c_uint32()) for n in range(state.busted_count)
    )
    assert tuple(seats(bust.value) for bust in busts) == table.busted


def test_tables(library):
    rng, busts = random.Random(1), 0
    for _ in range(40):
        rules, stacks, deck, options = random_options(rng)
        options.pop("antes", None)
        handle = library.handle(
            "table_new", c_rules(rules), lib.TableOptions(seeded=1, seed=5, **c_options(options))
        )
        table = Both(library, "table", handle, razz.Table(rules, seed=5, **options))
        taken = rng.sample(range(8), len(stacks))
        for seat, chips in zip(taken, stacks, strict=True):
            table.both("sit", (seat, chips), "sit", seat, chips)
        table.both("start_hand", (), "start_hand", None)
        table.both("sit_out", taken[:1], "sit_out", taken[0])
        table.both("add_chips", (taken[1], 5), "add_chips", taken[1], 5)
        crowd = Crowd(rng, deck)
        while table.waiting_for:
            crowd.step(table)
            if rng.random() < 0.2:
                check_what_is_seen(library, handle, table.game, rng.choice([None, *range(8)]))
        check_what_is_seen(library, handle, table.game, taken[0])
        assert (
            library.text("hand_save", library.handle("table_hand", handle)) == table.hand.to_json()
        )
        assert library.call("table_leave", handle, taken[1], c.c_int64()).value == table.leave(
            taken[1]
        )
        busts += len(table.busted)
        library.status("table_free", handle)
    assert busts > 10


def test_a_tournament(library):
    levels = [razz.Rules(small_bet=bet) for bet in (10, 30, 90)]
    expected = razz.tournament(
        ["tight", "caller", "loose"],
        300,
        stack=200,
        levels=levels,
        hands_per_level=5,
        prizes=[7, 3],
        seed=2,
    )
    options = lib.TournamentOptions(
        runs=300,
        stack=200,
        hands_per_level=5,
        prizes=(7, 3),
        seed=2,
        seeded=1,
        players=3,
        built_in=(2, 1, 3),
        decide=(lib.Decide(), lib.Decide(lambda *_: 1)),
    )
    pointers = (c.POINTER(lib.Rules) * 3)(*(c.pointer(c_rules(rules)) for rules in levels))
    found = library.call("tournament", pointers, 3, options, lib.TournamentResult())
    assert (found.runs, found.seed, found.hands) == (300, 2, expected.hands)
    assert tuple(tuple(row[:3]) for row in found.places[:3]) == expected.places
    assert (tuple(found.prize[:3]), tuple(found.ci95[:3])) == (expected.prize, expected.ci95)
    options.progress = lib.Progress(lambda *_: 1)
    assert library.status("tournament", pointers, 3, options, found) == lib.STOPPED
