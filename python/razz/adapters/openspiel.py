"""Razz as an OpenSpiel game. Importing this registers it: pyspiel.load_game("python_razz")."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np

from razz import Action, EventKind, Hand, Rules, VectorEnv, View, _core, format_cards
from razz._base.extras import needing
from razz._formats.pickling import Versioned

with needing("openspiel", "open_spiel"):
    import pyspiel

__all__: list[str] = []

_DECK = 52
_RANKS = 13


def _parameter(name: str, kind: str) -> Any:
    """OpenSpiel has no None, so -1 stands for no limit, and for a stake that follows another."""
    if kind == "limit" or (kind == "stake" and name != "small_bet"):
        return -1
    default = getattr(Rules(), name)
    return str(default) if kind == "choice" else default


# A stack of -1 is never all-in.
_DEFAULTS: dict[str, Any] = {
    "players": 2,
    "stack": -1,
    **{name: _parameter(name, kind) for name, kind, *_ in _core.RULES_FIELDS},
}
_ACTIONS = {
    EventKind.FOLD: Action.FOLD,
    **dict.fromkeys((EventKind.BRING_IN, EventKind.CHECK, EventKind.CALL), Action.CALL),
    **dict.fromkeys((EventKind.BET, EventKind.COMPLETE, EventKind.RAISE), Action.RAISE),
}


def _game_type(raked: bool) -> pyspiel.GameType:
    kinds = pyspiel.GameType
    return kinds(
        short_name="python_razz",
        long_name="Razz",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if raked else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=8,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


def _set_up(params: dict[str, Any]) -> tuple[Rules, tuple[int, ...]]:
    fields = {name: value for name, value in params.items() if value != -1}
    players, stack = params["players"], fields.pop("stack", None)
    rules = Rules(**{name: value for name, value in fields.items() if name != "players"})
    stacks = None if stack is None else [stack] * min(players, 8)
    VectorEnv(1, players, rules=rules, stacks=stacks)  # it refuses what cannot be played
    return _core.check_match([None] * players, rules, stacks, 0, False)[:2]


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        rules, stacks = _set_up(params)
        players, raked = len(stacks), rules.rake_bps > 0
        info = pyspiel.GameInfo(
            num_distinct_actions=len(Action),
            max_chance_outcomes=_DECK,
            num_players=players,
            min_utility=-stacks[0],
            max_utility=stacks[0] * (players - 1),
            utility_sum=None if raked else 0,
            max_game_length=5 * players * _core.most_turns_on_a_street(rules, players),
        )
        super().__init__(_game_type(raked), info, params)

    # From the parameters, which are all that OpenSpiel's own pickles hold.
    @cached_property
    def _table(self) -> tuple[Rules, tuple[int, ...]]:
        return _set_up(self.get_parameters())

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> _State:
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return min(_DECK, 7 * self.num_players())

    def make_py_observer(self, kind: Any = None, params: Any = None) -> _Observer:
        if isinstance(kind, dict):  # given no kind, OpenSpiel passes the parameters alone
            kind, params = None, kind
        if params:
            raise ValueError(f"the observer takes no parameters, not {params}")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self._table[0], self.num_players(), kind)


class _Play(Versioned):
    """A hand and its moves. Serialised states name this class, so it must keep its name."""

    def __init__(self, rules: Rules, stacks: tuple[int, ...]) -> None:
        self.hand = Hand(rules, stacks, seed=0, dealer="manual")
        self.stacks = stacks
        self.moves: tuple[int, ...] = ()
        self.undealt = tuple(range(_DECK))

    def move(self, move: int) -> None:
        if self.hand.actor is None:
            self.hand.deal(move)
            self.undealt = tuple(card for card in self.undealt if card != move)
        else:
            self.hand.act(move)
        self.moves += (move,)

    def __deepcopy__(self, memo: object) -> _Play:
        twin = object.__new__(_Play)
        vars(twin).update(vars(self), hand=self.hand.copy())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        fields = {"rules": self.hand.rules, "stacks": self.stacks, "moves": self.moves}
        return {"version": self._VERSION, "fields": fields}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        saved = vars(self).copy()
        _Play.__init__(self, vars(self).pop("rules"), saved["stacks"])
        for move in saved["moves"]:
            self.move(move)


class _State(pyspiel.State):  # type: ignore[misc]
    """A chance outcome is a card's id, and a player's action is an Action's number."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._play = _Play(*game._table)

    def current_player(self) -> int:
        hand = self._play.hand
        if hand.actor is not None:
            return hand.actor
        return int(pyspiel.PlayerId.TERMINAL if hand.is_over else pyspiel.PlayerId.CHANCE)

    def _legal_actions(self, player: int) -> list[int]:
        return list(map(int, self._play.hand.legal_actions))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(card, 1 / len(self._play.undealt)) for card in self._play.undealt]

    def _apply_action(self, action: int) -> None:
        self._play.move(action)

    def _action_to_string(self, player: int, action: int) -> str:
        chance = player == pyspiel.PlayerId.CHANCE
        return format_cards([action]) if chance else Action(action).name.lower()

    def is_terminal(self) -> bool:
        return self._play.hand.is_over

    def returns(self) -> list[float]:
        return list(map(float, self._play.hand.payoffs or [0] * len(self._play.stacks)))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        """A state that `player` cannot tell from this one, with every unseen card drawn again."""
        view = self._play.hand.view(player)
        seen = {*view.hole, *(card for event in view.events for card in event.cards)}
        unseen = [card for card in range(_DECK) if card not in seen]
        state: _State = self.get_game().new_initial_state()
        for move in self._play.moves:
            if state.is_chance_node() and move not in seen:
                move = unseen.pop(min(int(sampler() * len(unseen)), len(unseen) - 1))
            state.apply_action(move)
        return state

    def __str__(self) -> str:
        everything = pyspiel.IIGObservationType(
            perfect_recall=True, private_info=pyspiel.PrivateInfoType.ALL_PLAYERS
        )
        hand = self._play.hand
        return _Observer(hand.rules, len(hand.stacks), everything).string_from(self, 0)


class _Observer:
    """Built from views alone. A card is a one-hot rank and then a one-hot suit."""

    def __init__(self, rules: Rules, players: int, kind: Any) -> None:
        self._kind = kind
        card = _RANKS + 4
        shapes: dict[str, tuple[int, ...]] = {"player": (players,)}
        if holders := len(self._holders(players, 0)):
            shapes["hole"] = (holders, 3, card)
        if kind.public_info:
            shapes |= {"boards": (players, 4, card), "community": (1, card), "street": (5,)}
            shapes |= dict.fromkeys(("live", "actor", "stacks", "bets"), (players,))
            shapes["pot"] = (1,)
            if kind.perfect_recall:
                turns = _core.most_turns_on_a_street(rules, players)
                shapes["betting"] = (5, players, turns, len(Action))
        ends = np.cumsum([np.prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        pieces = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: piece.reshape(shape) for (name, shape), piece in pieces}

    def _holders(self, players: int, player: int) -> range:
        if self._kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return range(players)
        own = self._kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return range(player, player + own)

    def _see(self, state: _State, player: int) -> tuple[list[tuple[int, ...]], View]:
        hand = state._play.hand
        holes = [hand.view(seat).hole for seat in self._holders(len(hand.stacks), player)]
        return holes, hand.view(None)

    def set_from(self, state: _State, player: int) -> None:
        holes, table = self._see(state, player)
        pieces = self.dict
        self.tensor.fill(0)
        pieces["player"][player] = 1
        for index, hole in enumerate(holes):
            _mark(pieces["hole"][index], hole)
        if not self._kind.public_info:
            return
        for seat, board in enumerate(table.boards):
            _mark(pieces["boards"][seat], board)
        _mark(pieces["community"], () if table.community is None else (table.community,))
        pieces["street"][table.street - 3] = 1
        pieces["live"][:] = table.live
        if table.actor is not None:
            pieces["actor"][table.actor] = 1
        for name in ("stacks", "bets", "pot"):
            pieces[name][:] = np.divide(getattr(table, name), table.rules.big_bet)
        if self._kind.perfect_recall:
            turns: Counter[tuple[int, int | None]] = Counter()
            for event in table.events:
                if event.kind in _ACTIONS:
                    where = event.street - 3, event.seat
                    pieces["betting"][where][turns[where], _ACTIONS[event.kind]] = 1
                    turns[where] += 1

    def string_from(self, state: _State, player: int) -> str:
        holes, table = self._see(state, player)
        parts = [f"p{player}", *(f"({format_cards(hole)})" for hole in holes)]
        if self._kind.public_info:
            parts += [f"[{format_cards(board)}]" for board in table.boards]
            if table.community is not None:
                parts.append(format_cards([table.community]))
            if self._kind.perfect_recall:
                streets = [""] * (table.street - 2)
                for event in table.events:
                    if event.kind in _ACTIONS:
                        streets[event.street - 3] += "fcr"[_ACTIONS[event.kind]]
                parts.append("/".join(streets))
            else:
                names = ("street", "actor", "live", "stacks", "bets", "pot")
                parts += [f"{name}={getattr(table, name)}" for name in names]
        return " ".join(parts)


def _mark(rows: Any, cards: Iterable[int]) -> None:
    for row, card in zip(rows, cards, strict=False):
        row[card // 4] = row[_RANKS + card % 4] = 1


pyspiel.register_game(_game_type(raked=False), _Game)
