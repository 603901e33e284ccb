"""Whether advice would change if the opponents were a little other than it takes them for."""

from collections.abc import Callable, Sequence

from razz import Action, Advice, View
from razz._policy.doubts import DOUBTS, as_strategy, doubted
from razz._sim.players import Player


def changes_of_answer(
    view: View,
    advice: Advice,
    players: Sequence[Player],
    advise: Callable[[list[Player]], Advice],
) -> dict[str, Action]:
    """By doubt, an action that beats the advised one there. Only strategies have other styles."""
    seated = list(players) * (len(view.stacks) // len(players))
    rivals = [seat for seat, is_live in enumerate(view.live) if is_live and seat != view.seat]
    strategies = {seat: one for seat in rivals if (one := as_strategy(seated[seat]))}
    changes = {}
    for doubt in DOUBTS if strategies else ():
        others = {seat: doubted(one, doubt) for seat, one in strategies.items()}
        there = advise([others.get(seat, player) for seat, player in enumerate(seated)])
        if advice.best not in (there.best, *there.close):
            changes[doubt] = there.best
    return changes
