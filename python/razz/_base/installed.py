"""Where the wheel keeps what C and C++ programs build against."""

from razz import _core


def installed(folder: str) -> str:
    from pathlib import Path

    return str(Path(_core.__file__).parent / folder)


def get_include() -> str:
    """The folder that holds razz.h, and the C++ headers under razz/."""
    return installed("include")


def get_cmake_dir() -> str:
    """The folder to give CMake as razz_DIR, for find_package(razz)."""
    return installed("lib/cmake/razz")


def get_schema_dir() -> str:
    """The folder of the JSON Schemas: view.schema.json, event.schema.json and rules.schema.json."""
    return installed("share/razz/schemas")
