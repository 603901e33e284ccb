from collections.abc import Callable

Progress = Callable[[int, int], object]


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
