import os


def seed_or_new(seed: int | None) -> int:
    """A new seed is below 2**53, so that it survives JSON readers that keep numbers as doubles."""
    return int.from_bytes(os.urandom(8)) >> 11 if seed is None else seed
