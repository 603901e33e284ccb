"""How a strategy departs from what it learned."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from razz._base.types import public
from razz._formats.pickling import Versioned

Setting: TypeAlias = float | Sequence[float]
SETTINGS = ("looseness", "aggression", "noise")


@public
@dataclass(frozen=True, eq=False)
class Style(Versioned, Mapping[str, Setting]):
    """Each is one number, or five if the streets differ. It is a mapping too, for `with_style`."""

    looseness: float | tuple[float, ...] = 0.0
    aggression: float | tuple[float, ...] = 0.0
    noise: float | tuple[float, ...] = 0.0

    def __getitem__(self, name: str) -> Setting:
        setting: Setting = vars(self)[name]
        return setting

    def __iter__(self) -> Iterator[str]:
        return iter(SETTINGS)

    def __len__(self) -> int:
        return len(SETTINGS)

    def __hash__(self) -> int:
        return hash(tuple(self.values()))

    def __str__(self) -> str:
        """As a command line takes it after a player, such as `looseness=0.6,noise=0.2`."""
        return ",".join(
            f"{name}=" + "/".join(f"{n:g}" for n in (one if isinstance(one, Sequence) else [one]))
            for name, one in self.items()
            if one != 0
        )
