"""Strategies, and their training."""
