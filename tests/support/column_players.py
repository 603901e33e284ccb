"""Strategies on columns, and each column worked out from a view in plain Python."""

import numpy as np

import oracle
from razz import Action, ColumnPolicy
from tables import DECISIONS


def short(t):
    n = min(t.street, 5)
    mine, best = t.low(n), t.threat(n - 2)
    theirs = np.maximum(best, 7)
    ahead = (mine <= theirs) & ((t.wagers < 2) | (mine <= 6))
    raises = ahead | (t.wagers == 0) & (t.shown(n - 2) < best)
    if t.street == 3:
        stays = mine <= np.maximum(theirs, 9)
    else:
        stays = (mine <= theirs + 2) | (t.street < 7) & (t.low(n - 1) <= theirs)
    return t.choose(raises=raises, folds=~stays)


def short_on_views(view):
    n, cards, wagers = min(view.street, 5), own_cards(view), view.wagers
    mine, best = lowest(cards, n), threat(view, n - 2)
    theirs = max(best, 7)
    ahead = mine <= theirs and (wagers < 2 or mine <= 6)
    if ahead or (wagers == 0 and lowest(view.boards[view.seat], n - 2) < best):
        return legal(view, Action.RAISE)
    if view.street == 3:
        stays = mine <= max(theirs, 9)
    else:
        stays = mine <= theirs + 2 or (view.street < 7 and lowest(cards, n - 1) <= theirs)
    return Action.CALL if stays else legal(view, Action.FOLD)


def mix_columns(t):
    """What `random` does."""
    roll = t.random.astype(np.float64)
    return t.choose(raises=roll >= 0.75, folds=roll < 0.2)


short_policy = ColumnPolicy(short)


def by_lowest_card(t):
    return t.low(1)


def legal(view, wish):
    return wish if wish in view.legal_actions else Action.CALL


def rank(card):
    return (card // 4 + 1) % 13 + 1


def lowest(cards, k):
    return (sorted(set(map(rank, cards))) + [14] * k)[k - 1]


def own_cards(view):
    shared = () if view.community is None else (view.community,)
    return view.hole + view.boards[view.seat] + shared


def threat(view, k):
    rivals = (seat for seat, live in enumerate(view.live) if live and seat != view.seat)
    return min(lowest(view.boards[seat], k) for seat in rivals)


def outs(view, top):
    cards = own_cards(view)
    seen, held = set(cards).union(*view.boards), set(map(rank, cards))
    return sum(
        card not in seen and rank(card) not in held and rank(card) <= top for card in range(52)
    )


def yet_to_act(view):
    turns = [e for e in view.events if e.street == view.street and e.kind in DECISIONS]
    raised = [place for place, e in enumerate(turns) if DECISIONS[e.kind] == Action.RAISE]
    done = {view.seat, *(e.seat for e in turns[raised[-1] if raised else 0 :])}
    able = (seat for seat, live in enumerate(view.live) if live and view.stacks[seat])
    return sum(seat not in done for seat in able)


def row_of_view(view):
    players = len(view.live)
    seats = [(view.seat + offset) % players for offset in range(players)]
    wagers = [(e.seat, e.street) for e in view.events if DECISIONS.get(e.kind) == Action.RAISE]
    cards = own_cards(view)
    return {
        "street": view.street,
        "players": players,
        "seat": view.seat,
        "wagers": view.wagers,
        "opponents": sum(view.live) - 1,
        "to_act": yet_to_act(view),
        "pot": view.pot,
        "to_call": view.to_call,
        "stack": view.stacks[view.seat],
        "can_fold": Action.FOLD in view.legal_actions,
        "can_raise": Action.RAISE in view.legal_actions,
        "random": view.random,
        "hole": [*view.hole, 255][:3],
        "boards": [[*view.boards[seat], 255, 255, 255][:4] for seat in seats],
        "live": [view.live[seat] for seat in seats],
        "raises": [[wagers.count((seat, street)) for street in range(3, 8)] for seat in seats],
        "value": oracle.value(cards) if view.street >= 5 else 0,
        "low": [lowest(cards, k) for k in range(1, 8)],
        "shown": [lowest(view.boards[view.seat], k) for k in range(1, 6)],
        "threat": [threat(view, k) for k in range(1, 6)],
        "outs": [outs(view, top) for top in (0, 8, 13, lowest(cards, 4))],
    }


PLAIN = (
    *("seat", "wagers", "opponents", "to_act", "pot", "to_call", "stack", "can_fold", "can_raise"),
    *("random", "hole", "boards", "live", "raises", "value"),
)


def rows_of_columns(t):
    columns = {"street": np.full(len(t), t.street), "players": np.full(len(t), t.players)}
    columns |= {name: getattr(t, name) for name in PLAIN}
    columns["low"] = np.column_stack([t.low(k) for k in range(1, 8)])
    columns["shown"] = np.column_stack([t.shown(k) for k in range(1, 6)])
    columns["threat"] = np.column_stack([t.threat(k) for k in range(1, 6)])
    columns["outs"] = np.column_stack([t.outs(top) for top in (0, 8, 13, t.low(4))])
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]
