from typing import Any, ClassVar

from razz._formats.migrations import refuse_pickle


class Versioned:
    """Pickles a frozen dataclass with the version of its layout, for later releases to read."""

    _VERSION: ClassVar[int] = 1

    def __getstate__(self) -> dict[str, Any]:
        return {"version": self._VERSION, "fields": vars(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("version") != self._VERSION:
            refuse_pickle()
        vars(self).update(state["fields"])
