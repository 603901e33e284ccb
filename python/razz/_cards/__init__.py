"""Ranking, ranges and equity."""
