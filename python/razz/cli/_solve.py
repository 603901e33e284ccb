"""Solve a street, heads-up."""

import argparse
import json
import re
import warnings
from dataclasses import asdict
from typing import Any

import numpy as np

import razz
from razz import _core
from razz._analysis.solve import Question, Stalled, solution_of
from razz._display.decision import Decision
from razz._display.pages.solution import ONE_STREET, write_page
from razz.cli import _written_files
from razz.cli._equity import add_dead
from razz.cli._options import count
from razz.cli._output import printable, warn
from razz.cli._running import progress_bar
from razz.cli._solution import heading_of, print_decision, print_own_cards, print_values
from razz.cli._stakes import add_rules, add_stacks, amount, rules_from, stacks_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("hands", nargs="*", metavar="HAND", help="two, such as '(8-8-!)5 K 7 2' '(xx)6 8 Q 3'")
    add("--pot", type=amount, metavar="N", help="the chips that are in already")
    add_dead(parser)
    about = "in place of those: the betting from the bring-in, by 2 to 8 hands, as for advise"
    add("--after", metavar="LINE", help=about)
    about = "exact, from fifth street on; or network, up to fifth (default: exact where it can be)"
    add("--method", choices=("exact", "network"), metavar="METHOD", help=about)
    add_stacks(parser, "enough")
    add("--accuracy", type=_part, metavar="PART", help="of the pot (default: 0.1%%)")
    add("--threads", type=count, metavar="N", help="(default: every CPU)")
    add("--line", metavar="LINE", help="show the decision after these actions, such as 'r c / c'")
    add("--cards", metavar="CARDS", help="the up-cards that --line goes past, such as 4K")
    add("--last", type=_rank, metavar="CARD", help="on seventh street: chart this last card")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--save", metavar="FILE", help="also save the solution")
    either("--load", metavar="FILE", help="read a saved solution, in place of solving")
    add("--plot", metavar="FILE", help="also draw the decision, as .png, .svg or .pdf")
    add("--html", metavar="FILE", help="also write a page on which to explore the solution")
    _written_files.add_force(parser)
    add_rules(parser)


def _part(text: str) -> float:
    if match := re.fullmatch(r"([0-9]*\.?[0-9]+(?:[eE]-?[0-9]{1,2})?) ?(%?)", text.strip()):
        return float(match[1]) / (100 if match[2] else 1)
    raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a part such as 0.5% or 0.005")


def _rank(text: str) -> str:
    try:
        (card,) = _core.card_names(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not one card, such as 4") from None
    return card[0]


def run(arguments: argparse.Namespace) -> int:
    outputs = (
        _written_files.solution(arguments.save),
        _written_files.page(arguments.html),
        _written_files.plot(arguments.plot),
    )
    _written_files.Outputs(arguments, *outputs).check([arguments.load])
    solution = _solved(arguments) if arguments.load is None else _loaded(arguments)
    if arguments.save is not None:
        solution.save(arguments.save)

    spot, decision = solution._solved.spot(), None
    if spot["has_betting"] or _needs_a_decision(arguments):
        decision = Decision(
            solution, solution.line if arguments.line is None else arguments.line, arguments.cards
        )
        _check_last(arguments, decision.node.street)
        _write_pictures(arguments, solution, decision)
    if arguments.json:
        print(json.dumps(_fields_of(solution, decision) | arguments.money.as_json))
        return 0
    print_values(solution, arguments.money)
    if decision is not None:
        print_decision(decision, arguments.last, arguments.money)
        if arguments.after is not None and arguments.line is None:
            print_own_cards(decision, _view_in(arguments)[0].hole, arguments.money)
    return 0


def _needs_a_decision(arguments: argparse.Namespace) -> bool:
    return any(getattr(arguments, name) for name in ("line", "cards", "last", "plot", "html"))


def _check_last(arguments: argparse.Namespace, street: int) -> None:
    if arguments.last is not None and street != 7:
        raise razz.RazzError("--last is for a --line that reaches seventh street")


def _problem_in(arguments: argparse.Namespace) -> _core.Problem:
    hands = arguments.hands
    question = Question(None, None, None, None, "auto", [], threads=arguments.threads)
    if arguments.method is not None:
        question = question._replace(method=arguments.method)
    if arguments.accuracy is not None:
        question = question._replace(accuracy=arguments.accuracy)
    if not hands or (arguments.pot is None and arguments.after is None):
        raise razz.RazzError(
            "give two hands and --pot, the hands and --after, or --load a saved solution"
        )
    if arguments.after is None:
        rules = rules_from(arguments)
        dead, stacks = " ".join(arguments.dead), stacks_from(arguments, 2)
        return question._replace(pot=arguments.pot, dead=dead, rules=rules, stacks=stacks).about(
            hands
        )
    if arguments.pot is not None or arguments.dead:
        raise razz.RazzError("--after works out the pot and the dead cards, so leave those out")
    view, reads = _view_in(arguments)
    return question.about(view, ranges=reads)


def _view_in(arguments: argparse.Namespace) -> tuple[razz.View, dict[int, str]]:
    hands, stacks = arguments.hands, stacks_from(arguments, len(arguments.hands))
    return _core.spot_with_reads(hands, arguments.after, rules_from(arguments), stacks, True)


def _solved(arguments: argparse.Namespace) -> razz.Solution:
    problem = _problem_in(arguments)
    if _needs_a_decision(arguments):  # before the work is done, not after
        if street := problem.street_at(arguments.line or "", arguments.cards):
            _check_last(arguments, street)
        elif arguments.html is not None:
            raise razz.RazzError(ONE_STREET)
    decisions, memory = problem.size()
    if not arguments.json:
        needs = _core.bytes_in_words(memory)
        print(f"The spot has {decisions:,} decisions, and needs {needs}.\n", flush=True)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", Stalled)
        with progress_bar(None, "Solving", "iterations") as progress:
            solution = solution_of(problem, progress)
    for warning in caught:
        warn(str(warning.message))
    return solution


def _loaded(arguments: argparse.Namespace) -> razz.Solution:
    """The spot may be given again, but must then be the one that was saved."""
    if arguments.after is not None:
        raise razz.RazzError("--after is for solving: leave it out, or solve again without --load")
    solution = razz.Solution.load(arguments.load)
    saved = solution._solved.spot()
    both = {
        "hands": (arguments.hands, saved["hands"]),
        "dead cards": (sorted(_core.card_names(" ".join(arguments.dead))), sorted(saved["dead"])),
        "stacks": (stacks_from(arguments, 2), saved["stacks"]),
        "pot": (arguments.pot, saved["pot"]),
        "method": (arguments.method, saved["method"]),
    }
    for name, *_ in _core.RULES_FIELDS:
        both[name] = (getattr(arguments, name), getattr(saved["rules"], name))
    for name, (given, own) in both.items():
        if given is None or given is False or given == []:
            continue
        new, old = (
            "/".join(map(str, v)) if isinstance(v, list | tuple) else v for v in (given, own)
        )
        if str(new).replace(" ", "").lower() != str(old).replace(" ", "").lower():
            raise razz.RazzError(
                f"{arguments.load} was solved with {name} {'none' if old in ('', None) else old}, "
                f"not {new}: leave that out, or solve again without --load"
            )
    gain = solution.exploitability
    if (saved["accuracy"] if gain is None else gain / saved["pot"]) > (
        arguments.accuracy or np.inf
    ):
        raise razz.RazzError(f"{arguments.load} is not that accurate: solve again without --load")
    return solution


def _write_pictures(
    arguments: argparse.Namespace, solution: razz.Solution, decision: Decision
) -> None:
    if arguments.plot is not None:
        from razz._display.plots import save, strategy

        hands = " against ".join(solution._solved.spot()["hands"])
        title = f"{printable(hands)[:160]}\n{heading_of(decision, arguments.last, arguments.money)}"
        save(strategy(decision, arguments.last, title), arguments.plot)
    if arguments.html is not None:
        with progress_bar(None, "Writing the page", "bytes") as progress:
            write_page(solution, arguments.html, decision.line, arguments.cards, progress)


def _fields_of(solution: razz.Solution, decision: Decision | None) -> dict[str, Any]:
    names = ("method", "values", "exploitability", "iterations", "converged")
    fields = {name: getattr(solution, name) for name in names}
    if decision is None:
        return {**fields, "node": None}
    node = asdict(decision.node)
    for name in ("strategy", "action_values", "ranges"):
        node[name] = np.ma.masked_invalid(node[name]).tolist()  # with None for NaN
    return {**fields, "node": node}
