from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ModuleNotFoundError):
    """An optional package is not installed."""


@contextmanager
def needing(extra: str, package: str) -> Iterator[None]:
    """Goes round the imports of an optional package."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this needs {package}: run 'pip install {package}', or install razz with its extra, "
            f"'pip install \".[{extra}]\"'",
            name=error.name,
        ) from error
