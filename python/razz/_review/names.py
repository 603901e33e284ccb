"""The names in some hands, to suggest in place of one that is not there."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_NAMES = 20_000
LONGEST_NAME = 100


class Names:
    def __init__(self) -> None:
        self._names: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._names)

    def add(self, names: Iterable[str]) -> None:
        if len(self._names) < _MOST_NAMES:
            self._names.update(name[:LONGEST_NAME] for name in names)

    def lack(self, name: str) -> str:
        """The words for an error."""
        name = name[:LONGEST_NAME]
        by_fold = {other.casefold(): other for other in sorted(self._names)}
        nearest = get_close_matches(name.casefold(), by_fold, cutoff=0)
        listed = ", ".join(repr(by_fold[other]) for other in nearest)
        return f"nobody in these hands is called {name!r}; the nearest names are {listed}"
