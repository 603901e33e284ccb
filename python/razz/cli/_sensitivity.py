"""Whether advice would change if the opponents were a little other than it takes them for."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from razz import Action, Advice, View
from razz._policy.opponent_models import alternatives_to
from razz._policy.strategy import as_strategy
from razz._sim.players import Player


def changes_of_answer(
    view: View,
    advice: Advice,
    players: Sequence[Player],
    advise: Callable[[list[Player]], Advice],
) -> dict[str, Action]:
    """By kind of opponent, an action that beats the advised one. Only strategies have styles."""
    seated = list(players) * (len(view.stacks) // len(players))
    rivals = [seat for seat, is_live in enumerate(view.live) if is_live and seat != view.seat]
    models: defaultdict[str, list[Player]] = defaultdict(seated.copy)
    for seat in rivals:
        if (strategy := as_strategy(seated[seat])) is not None:
            for kind, alternative in alternatives_to(strategy).items():
                models[kind][seat] = alternative
    answers = {kind: advise(table) for kind, table in models.items()}
    return {
        kind: there.best
        for kind, there in answers.items()
        if advice.best not in (there.best, *there.close)
    }
