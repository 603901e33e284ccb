"""Builds the C and C++ examples, and says what Python expects them to print."""

import shutil
import subprocess
from pathlib import Path

import razz
from paths import EXAMPLES, ROOT
from razz import Action, Hand, Rules

CORE = ROOT / "cpp" / "src"


def output_of(*command, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def build_example(language, folder, *options):
    """Copied out of the checkout first. Returns the program."""
    source = shutil.copytree(EXAMPLES / language, folder / language)
    output_of("cmake", "-GNinja", "-S", source, "-B", source / "build", *options)
    output_of("cmake", "--build", source / "build")
    return source / "build" / {"c": "play_hand", "cpp": "own_player"}[language]


def compile_cpp(source, folder, level="-O1"):
    """Against the installed headers and static library, and the core's own. Returns the program."""
    library = Path(razz.get_cmake_dir()).parents[1] / "librazz++.a"
    options = ("-std=c++20", level, "-pthread", f"-I{razz.get_include()}", f"-I{CORE}")
    output_of("c++", *options, source, library, "-o", folder / "program")
    return folder / "program"


def expected_of_c():
    hand = Hand(Rules(rake_bps=500), [200, 45, 200], seed=7)
    while not hand.is_over:
        hand.act(hand.legal_actions[-1] if hand.actor == 0 else Action.CALL)
    log = (
        f"{e.seat} {e.kind} {e.amount} {razz.format_cards(e.cards)}\n" for e in hand.view(0).events
    )
    return "".join(log) + " ".join(map(str, hand.payoffs)) + f" rake {hand.rake}\n"


def expected_of_a_table():
    table = razz.Table(Rules(), 6, seed=7)
    for seat in (0, 2, 5):
        table.sit(seat, 500)
    for _ in range(3):
        table.start_hand()
        while table.waiting_for:
            kind, seat = table.waiting_for
            if seat == 5 or kind == "show":
                table.time_out()
            else:
                table.act(table.view(0).legal_actions[-1] if seat == 0 else Action.CALL, seat)
    return "".join(f"seat {seat} leaves with {table.leave(seat)}\n" for seat in (0, 2, 5))


def low_board(view):
    boards = [board for board, live in zip(view.boards, view.live, strict=True) if live]
    lowest = razz.evaluate_board(view.boards[view.seat]) == min(map(razz.evaluate_board, boards))
    return view.legal_actions[-1] if lowest or view.random < 0.1 else Action.CALL


def expected_of_cpp():
    result = razz.simulate([low_board, "tight"], 20_000, seed=1, duplicate=True)
    hand = razz.play_hand(
        [low_board] * 2, seed=1, number=0, rules=Rules(small_bet=20), stacks=[500, 300]
    )
    return (
        f"net {result.net[0]}, or {result.big_bets_per_100[0]:g} "
        f"+- {result.ci95[0]:g} big bets per 100\n"
        f"seat 0 nets {hand.payoffs[0]}\n"
        f"equity {razz.equity(['A23', '(xx)8'], dead='KQ7').equity[0]:g}\n"
        f"the expert nets {razz.simulate(['expert', low_board], 20_000, seed=1).net[0]}\n"
    )


def check_moved_tree(prefix, *, is_shared):
    """Both examples build against an installed tree, once it is somewhere else."""
    moved = prefix.rename(prefix.with_name("moved here"))
    assert bool(list(moved.glob("lib*/librazz++.so*"))) == is_shared
    for language, expected in (("c", expected_of_c), ("cpp", expected_of_cpp)):
        program = build_example(language, moved.parent, f"-DCMAKE_PREFIX_PATH={moved}")
        assert output_of(program) == expected()
