"""Advice, solving and exploitability."""
