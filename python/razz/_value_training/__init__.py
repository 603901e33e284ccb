"""The recipe for the value networks. It is for developers: see docs/contributing.md."""
