"""On the path of a new build that is run in the release's tree: it then seats that one's expert."""

from pathlib import Path

from razz._policy import strategy

EXPERT = Path("data/expert.strategy").absolute()
strategy.installed = lambda _: EXPERT
