"""One hand of Razz as a PettingZoo AEC environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from razz import Hand, RazzError, Rules, VectorEnv, _core
from razz._base.extras import needing
from razz._base.seeds import seed_or_new

with needing("rl", "pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper

__all__ = ["env"]

_Observation = dict[str, Any]


def env(
    players: int = 2,
    *,
    rules: Rules | None = None,
    stacks: Sequence[int] | None = None,
    observation_version: int = 1,
    render_mode: str | None = None,
) -> AECEnv[str, _Observation, int | None]:
    """An episode is one hand. Agent "player_k" has seat k, and is rewarded with its net chips."""
    return OrderEnforcingWrapper(_Razz(players, rules, stacks, observation_version, render_mode))


class _Razz(AECEnv[str, _Observation, int | None]):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "razz_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int,
        rules: Rules | None,
        stacks: Sequence[int] | None,
        version: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise RazzError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        one_table = VectorEnv(1, players, rules=rules, stacks=stacks, observation_version=version)
        shape = one_table.reset().observation[0].shape
        self._rules, self._stacks, *_ = _core.check_match([None] * players, rules, stacks, 0, False)
        self._seed: int | None = None  # of the next hand, once a reset has given one
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        largest = max(sum(self._stacks), 2**24)
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(np.float32(0), np.float32(largest), shape, np.float32),
                action_mask=spaces.Box(0, 1, (3,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.Discrete(3) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        seed = self._seed if seed is None else seed
        self._hand = Hand(self._rules, self._stacks, seed=seed_or_new(seed))
        if seed is not None:
            # Not seed + 1, or environments seeded 1, 2, 3... would all deal the same hands.
            self._seed = int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def step(self, action: int | None) -> None:
        if self._hand.is_over:
            self._was_dead_step(action)
            return
        self._hand.act(action)  # type: ignore[arg-type]
        if self._hand.payoffs is not None:
            self.rewards = dict(zip(self.agents, self._hand.payoffs, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._pass_turn()

    def _pass_turn(self) -> None:
        self.agent_selection = self.possible_agents[self._hand.actor or 0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> _Observation:
        observation, legal = _core.observe(self._hand, self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": legal.astype(np.int8)}

    def render(self) -> str | None:
        table = repr(self._hand.view(None))
        if self.render_mode == "human":
            print(table)
        return table if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
