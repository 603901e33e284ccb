"""razz.h, declared again for ctypes. It imports nothing of razz."""

import ctypes as c

I32, I64, U32, U64, U8, F64 = c.c_int32, c.c_int64, c.c_uint32, c.c_uint64, c.c_uint8, c.c_double
OK, BAD_ARGUMENT, ILLEGAL_ACTION, TOO_SMALL, PLAYER_FAILED, STOPPED = range(6)


def struct(*groups):
    """From (type, "names") pairs. It sets its own size."""

    class Sized(c.Structure):
        _fields_ = (
            ("size", c.c_size_t),
            *((name, kind) for kind, names in groups for name in names.split()),
        )

        def __init__(self, **fields):
            super().__init__(**{"size": c.sizeof(self), **fields})

    return Sized


Rules = struct(
    (I64, "small_bet big_bet ante bring_in rake_cap"),
    (I32, "rake_bps max_bets uncapped_heads_up tie_break odd_chip deck_reserve free_fold reserved"),
    (I64, "chip passed_bring_in"),
)
HandOptions = struct(
    (I64 * 8, "stacks"),
    (U64, "seed"),
    (I32, "seeded players"),
    (c.c_char_p, "deck"),
    (c.c_size_t, "deck_count"),
    (I32, "dealer showdown"),
    (c.POINTER(I64), "antes"),
)
Wait = struct((I64, "turn"), (I32, "kind seat"))
TableOptions = struct((U64, "seed"), (I32, "seeded seats dealer showdown"))
TableState = struct(
    (I64 * 8, "stacks"),
    (I64, "hand_number"),
    (c.c_size_t, "event_count busted_count"),
    (I32, "seats"),
    (U32, "sitting_out dealt_in"),
    (I32, "reserved"),
    (I64, "dealer"),
)
View = struct(
    (I64, "pot"),
    (I64 * 8, "stacks bets"),
    (I64, "to_call raise_to"),
    (U32, "legal_actions"),
    (I32, "actor seat players street wagers"),
    (F64, "random"),
    (U8 * 3, "hole"),
    (U8, "community"),
    (U8 * 4 * 8, "boards"),
    (U8 * 8, "live"),
    (U8 * 4, "reserved"),
    (c.POINTER(U8 * 3), "decisions"),
    (c.c_size_t, "decision_count"),
)
Event = struct((I64, "amount"), (I32, "kind street seat card_count"), (U8 * 8, "cards"))
Result = struct(
    (I32, "is_over pot_count"),
    (I64 * 8, "payoffs"),
    (I64, "rake"),
    (I64 * 8, "pot_amounts pot_rakes"),
    (U32 * 8, "pot_seats pot_winners"),
    (I32 * 8, "showdown_order"),
    (I32, "showdown_count reserved"),
)
ActionOptions = struct((I64 * 3, "cost"), (I32 * 3, "action verb all_in"), (I32, "count"))
Progress = c.CFUNCTYPE(I32, I64, I64, c.c_void_p)
EquityOptions = struct(
    (c.c_char_p, "dead community"),
    (I64, "samples"),
    (U64, "seed"),
    (I32, "seeded method threads reserved"),
    (Progress, "progress"),
    (c.c_void_p, "progress_context"),
)
EquityResult = struct((F64 * 8, "equity win tie standard_error"), (I64, "samples"), (U64, "seed"))
Decide = c.CFUNCTYPE(I32, c.POINTER(View), c.c_void_p)
Group = struct(
    (I64, "hands net"),
    (F64, "big_bets_per_100 ci95"),
    (I64, "entered reached_showdown won"),
    (I32 * 4, "key"),
)
TakeGroup = c.CFUNCTYPE(None, c.POINTER(Group), c.c_void_p)
SimulationOptions = struct(
    (I64, "hands first_hand"),
    (I64 * 8, "stacks"),
    (U64, "seed"),
    (I32, "seeded duplicate threads players"),
    (I32 * 8, "built_in"),
    (Decide * 8, "decide"),
    (c.c_void_p * 8, "context"),
    (Progress, "progress"),
    (c.c_void_p, "progress_context"),
    (c.c_void_p * 8, "strategy"),
    (c.c_char_p * 8, "cards"),
    (I32 * 4, "by"),
    (TakeGroup, "group"),
    (c.c_void_p, "group_context"),
)
SimulationResult = struct(
    (I64, "hands"),
    (U64, "seed"),
    (I64, "actions showdowns rake"),
    (I64 * 8, "net"),
    (F64 * 8, "big_bets_per_100 ci95"),
    (I64 * 8, "entered reached_showdown won"),
    (F64 * 8, "std_dev"),
)
TournamentOptions = struct(
    (I64, "runs stack hands_per_level"),
    (F64 * 8, "prizes"),
    (U64, "seed"),
    (I32, "seeded threads players reserved"),
    (I32 * 8, "built_in"),
    (Decide * 8, "decide"),
    (c.c_void_p * 8, "context strategy"),
    (Progress, "progress"),
    (c.c_void_p, "progress_context"),
    (I64 * 8, "stacks"),
)
TournamentResult = struct(
    (I64, "runs"), (U64, "seed"), (I64, "hands"), (I64 * 8 * 8, "places"), (F64 * 8, "prize ci95")
)


class Lock(c.Structure):
    _fields_ = (
        ("line", c.c_char_p),
        ("cards", c.c_char_p),
        ("grid", c.c_void_p),
        ("rows", c.c_size_t),
    )


SolveOptions = struct(
    (I64, "pot"),
    (I64 * 2, "stacks"),
    (c.c_char_p, "dead"),
    (F64, "accuracy"),
    (c.POINTER(Lock), "locks"),
    (c.c_size_t, "lock_count"),
    (Progress, "progress"),
    (c.c_void_p, "progress_context"),
    (I32, "threads method"),
)
SolveResult = struct(
    (F64 * 2, "values"), (F64, "exploitability"), (I64, "iterations"), (I32, "converged method")
)
SolutionNode = struct(
    (I64, "pot"),
    (I32, "actor street"),
    (U32, "legal_actions"),
    (I32, "rows"),
    (c.c_float * 3 * 1183, "strategy action_values"),
    (F64 * 1183 * 2, "ranges"),
)
DecideOptions = struct(
    (c.c_void_p, "strategy"),
    (I32, "built_in has_random"),
    (F64, "random"),
    (Progress, "progress"),
    (c.c_void_p, "progress_context"),
)
TrainOptions = struct(
    (I64, "deals"),
    (U64, "seed"),
    (I32, "seeded threads"),
    (I32 * 8, "players"),
    (I32, "has_opponent built_in"),
    (c.c_void_p, "strategy"),
    (Decide, "decide"),
    (c.c_void_p, "context"),
    (Progress, "progress"),
    (c.c_void_p, "progress_context start"),
    (I64, "stack"),
)
ExploitOptions = struct(
    (I64, "hands"),
    (U64, "seed"),
    (I32, "seeded threads street built_in"),
    (Progress, "progress"),
    (c.c_void_p, "progress_context"),
)
ExploitResult = struct((F64, "big_bets_per_100 ci95"), (I64, "hands reached"), (U64, "seed"))
AdviceOptions = struct(
    (I64, "samples"),
    (U64, "seed"),
    (I32, "seeded threads players reserved"),
    (I32 * 8, "built_in"),
    (Decide * 8, "decide"),
    (c.c_void_p * 8, "context strategy"),
    (c.c_char_p * 8, "ranges"),
    (Progress, "progress"),
    (c.c_void_p, "progress_context"),
    (F64 * 8, "prizes"),
)
RangeAdvice = struct(
    (I64, "samples"),
    (U64, "seed"),
    (c.c_float * 3 * 91, "values ci95 policy"),
    (I32 * 91, "best"),
    (U32 * 91, "close"),
    (I32, "reserved"),
)
Advice = struct(
    (F64 * 3, "values ci95 policy"),
    (F64, "equity"),
    (I64, "samples"),
    (U64, "seed"),
    (I32, "best"),
    (U32, "close"),
    (F64 * 91 * 8, "ranges"),
)

# p is a pointer, n one that may be null, i an int32_t, l an int64_t, u a uint64_t, z a size_t,
# d a double and t a turn.
FUNCTIONS = {
    "backend": "pzp",
    "parse_cards": "ppzp",
    "parse_ranks": "ppzp",
    "format_cards": "pzpzp",
    "evaluate": "pzp",
    "evaluate_board": "pzp",
    "describe": "ipzp",
    "evaluate_batch": "pzipi",
    "default_rules": "lp",
    "rules_json": "ppzp",
    "rules_from_json": "pzp",
    "hand_new": "ppp",
    "hand_copy": "pp",
    "hand_free": "n",
    "hand_rules": "pp",
    "hand_act": "pii",
    "hand_waiting_for": "pp",
    "hand_act_at": "piit",
    "hand_deal": "pit",
    "hand_show": "pinzt",
    "hand_muck": "pit",
    "hand_forfeit": "pi",
    "hand_view": "pip",
    "hand_view_json": "pipzp",
    "hand_sample": "piup",
    "view_migrate": "pzpzp",
    "hand_event_count": "pp",
    "hand_event": "pizp",
    "hand_events_json": "pizpzp",
    "hand_action_options": "pp",
    "hand_result": "pp",
    "hand_save": "ppzp",
    "hand_restore": "pzp",
    "hand_decide": "pip",
    "table_new": "ppp",
    "table_free": "n",
    "table_sit": "pil",
    "table_add_chips": "pil",
    "table_sit_out": "pi",
    "table_sit_in": "pi",
    "table_leave": "pip",
    "table_start_hand": "pn",
    "table_start_hand_with_antes": "pnp",
    "table_waiting_for": "pp",
    "table_act": "piit",
    "table_deal": "pit",
    "table_show": "pinzt",
    "table_muck": "pit",
    "table_forfeit": "pi",
    "table_time_out": "pt",
    "table_read": "pp",
    "table_rules": "pp",
    "table_busted": "pzp",
    "table_view": "pip",
    "table_view_json": "pipzp",
    "table_event": "pizp",
    "table_events_json": "pizpzp",
    "table_action_options": "pp",
    "table_result": "pp",
    "table_decide": "pipp",
    "view_decide": "pzpp",
    "table_hand": "pp",
    "table_save": "ppzp",
    "table_restore": "pzp",
    "equity": "pipp",
    "parse_range": "pnp",
    "format_range": "ppzp",
    "lows": "pnp",
    "lows_at_most": "ppp",
    "simulate": "ppp",
    "tournament": "pzpp",
    "solve": "pppp",
    "tree_size": "ppppp",
    "solution_free": "n",
    "solve_view": "pzppp",
    "solution_line": "ppzp",
    "solution_result": "pp",
    "solution_at": "ppnp",
    "solution_save": "ppzp",
    "solution_load": "pzp",
    "strategy_load": "pzp",
    "strategy_save": "ppzp",
    "strategy_with_search": "pdp",
    "strategy_with_search_from": "pdip",
    "strategy_with_style": "pnnnp",
    "strategy_free": "n",
    "strategy_decide": "ppp",
    "strategy_policy": "ppp",
    "strategy_grid": "pppp",
    "train": "ppp",
    "exploitability": "nppp",
    "spot": "pznpnpzp",
    "advise": "pzpp",
    "advise_range": "pzpp",
    "icm": "pzpzp",
    "version": "",
    "last_error": "",
    "last_error_code": "",
}
_TYPES = {
    "p": c.c_void_p,
    "n": c.c_void_p,
    "i": I32,
    "l": I64,
    "u": U64,
    "z": c.c_size_t,
    "d": F64,
    "t": I64,
}


class Library:
    def __init__(self, path):
        self._library = c.CDLL(str(path))
        for name, arguments in FUNCTIONS.items():
            function = getattr(self._library, f"razz_{name}")
            function.argtypes = [_TYPES[letter] for letter in arguments]
            function.restype = I32 if arguments else c.c_char_p

    def status(self, name, *arguments):
        """Structs and numbers made with ctypes are passed by reference."""
        passed = [
            c.byref(a) if isinstance(a, c.Structure | c._SimpleCData) else a for a in arguments
        ]
        return getattr(self._library, f"razz_{name}")(*passed)

    def call(self, name, *arguments):
        """Returns the last argument, which is where results go."""
        assert self.status(name, *arguments) == OK, self.status("last_error")
        return arguments[-1]

    def text(self, name, *arguments):
        length = c.c_size_t()
        assert self.status(name, *arguments, None, 0, length) == TOO_SMALL
        buffer = c.create_string_buffer(length.value + 1)
        assert self.status(name, *arguments, buffer, length.value, length) == TOO_SMALL
        self.call(name, *arguments, buffer, len(buffer), length)
        return buffer.value.decode()

    def handle(self, name, *arguments):
        return self.call(name, *arguments, c.c_void_p()).value
