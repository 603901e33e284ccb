import copy
import ctypes
import gc
import json
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import razz
from column_players import mix_columns
from embedding import output_of
from own_players import mix_all
from razz import Action, ColumnPolicy, NativePlayer, PlayerError, RazzError, VectorEnv, simulate
from tables import DECISIONS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")

SOURCE = """
#include <razz/razz.h>

static int32_t if_legal(const razz_view* view, int32_t wish) {
  return view->legal_actions >> wish & 1 ? wish : RAZZ_CALL;
}

/* The context is the chance to fold, and the chance not to raise. */
int32_t mix(const razz_view* view, void* context) {
  const double* chances = context;
  return if_legal(view, (view->random >= chances[0]) + (view->random >= chances[1]));
}

/* Every step of the betting so far has a say. */
int32_t remember(const razz_view* view, void* context) {
  size_t sum = 0;
  (void)context;
  for (size_t i = 0; i < view->decision_count; ++i) {
    const razz_decision step = view->decisions[i];
    sum += (i + 1) * (step.street + 5 * step.seat + 11 * step.action);
  }
  return if_legal(view, sum % 7 == 0 ? RAZZ_FOLD : sum % 7 < 3 ? RAZZ_RAISE : RAZZ_CALL);
}

int32_t obey(const razz_view* view, void* context) {
  return view->street == 5 && view->hole[0] == 44 ? *(int32_t*)context : RAZZ_CALL;
}
"""


def remember(view):
    turns = [event for event in view.events if event.kind in DECISIONS]
    total = sum(
        i * (e.street + 5 * e.seat + 11 * DECISIONS[e.kind]) for i, e in enumerate(turns, 1)
    )
    wish = Action.FOLD if total % 7 == 0 else Action.RAISE if total % 7 < 3 else Action.CALL
    return wish if wish in view.legal_actions else Action.CALL


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("native")
    (folder / "players.c").write_text(SOURCE)
    options = ("-shared", "-fPIC", f"-I{razz.get_include()}")
    output_of("cc", *options, folder / "players.c", "-o", folder / "players.so")
    return ctypes.CDLL(str(folder / "players.so"))


@pytest.fixture
def like_random(library):
    return NativePlayer(library.mix, np.array([0.2, 0.75]))


def totals(players, hands=6000, **options):
    return replace(simulate(players, hands, seed=1, **options), players=())


@pytest.mark.parametrize("options", [{"threads": 1}, {"threads": 4}, {"duplicate": True}])
@pytest.mark.parametrize("third", ["loose", ColumnPolicy(mix_columns), remember])
def test_it_plays_beside_any_player(like_random, options, third):
    assert totals([like_random, "tight", third], 1500, **options) == (
        totals(["random", "tight", third], 1500, **options)
    )


@pytest.mark.parametrize("third", ["random", ColumnPolicy(mix_columns)])
def test_it_is_told_the_betting_so_far(library, third):
    native, stacks = NativePlayer(library.remember), [60, 400, 400]
    assert totals([native, native, third], 900, stacks=stacks) == (
        totals([remember, remember, third], 900, stacks=stacks)
    )
    hand = razz.Hand(razz.Rules(), stacks, seed=4)
    while not hand.is_over:
        view = razz.View.from_json(hand.view(hand.actor).to_json())
        assert razz.decide(native, view) == remember(view)
        hand.act(remember(view))


def test_every_kind_of_context(library):
    class Chances(ctypes.Structure):
        _fields_ = (("fold", ctypes.c_double), ("stay", ctypes.c_double))

    chances, expected = Chances(0.2, 0.75), totals(["random", "tight"])
    for context in (
        chances,
        ctypes.byref(chances),
        ctypes.pointer(chances),
        ctypes.addressof(chances),
        ctypes.c_void_p(ctypes.addressof(chances)),
        (ctypes.c_double * 2)(0.2, 0.75),
    ):
        assert totals([NativePlayer(library.mix, context), "tight"]) == expected


def test_it_runs_on_several_threads_without_the_gil():
    threads, both = set(), threading.Barrier(2, timeout=20)

    @ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
    def meet(view, context):
        if threading.get_ident() not in threads:
            threads.add(threading.get_ident())
            both.wait()
        return 1

    assert simulate([NativePlayer(meet), "caller"], 1000, threads=2).showdowns == 1000
    assert len(threads) == 2


@pytest.mark.parametrize(("answer", "message"), [(0, "cannot fold"), (9, "there is no action 9")])
def test_an_illegal_action_names_the_player_and_the_first_such_hand(library, answer, message):
    players = ["caller", NativePlayer(library.obey, ctypes.c_int32(answer))]
    with pytest.raises(PlayerError, match=f"^player 1, native:obey, failed .*{message}") as raised:
        simulate(players, 100_000, seed=1, threads=4)
    hands = (razz.play_hand(["caller"] * 2, seed=1, number=number) for number in range(1000))
    assert raised.value.number == [hand.view(1).hole[0] for hand in hands].index(44)


def test_in_a_lineup(like_random):
    def steps(opponent):
        env = VectorEnv(40, lineup=["tight", None, opponent], seed=1)
        taken = [env.reset()]
        for _ in range(60):
            env = copy.deepcopy(env)
            taken.append(env.step(mix_all(taken[-1].observation, taken[-1].legal)))
        return [array.tolist() for step in taken for array in step]

    assert steps(like_random) == steps("random")


def test_a_lineup_keeps_its_player_and_a_failed_step_changes_nothing(library):
    answer = np.array([1], np.int32)
    env = VectorEnv(300, lineup=[None, NativePlayer(library.obey, answer)], seed=1)
    twin, calls = VectorEnv(300, lineup=[None, "caller"], seed=1), np.ones(300, int)
    gc.collect()
    for one in (env, twin):
        one.reset()
        one.step(calls)
    answer[0] = 7
    with pytest.raises(PlayerError, match="player 1, native:obey, failed in hand"):
        env.step(calls)
    answer[0] = 1
    for _ in range(6):
        assert all(map(np.array_equal, env.step(calls), twin.step(calls)))


def test_it_stays_in_this_process(like_random):
    with ThreadPoolExecutor(2) as pool:
        assert totals([like_random, "tight"], executor=pool) == totals(["random", "tight"])
    with pytest.raises(TypeError, match="cannot pickle a NativePlayer"):
        pickle.dumps(like_random)
    with ProcessPoolExecutor(1) as pool, pytest.raises(TypeError, match="leave out the executor"):
        totals([like_random, "tight"], executor=pool)


def test_a_checkpoint_knows_a_changed_context(library, like_random, tmp_path):
    path = tmp_path / "run.json"
    totals([like_random, "tight"], 1000, checkpoint=path)
    assert totals([like_random, "tight"], checkpoint=path) == totals(["random", "tight"])
    with pytest.raises(RazzError, match="has changed .*its decisions"):
        totals([NativePlayer(library.mix, np.array([0.1, 0.75])), "tight"], 7000, checkpoint=path)


def test_what_is_refused(library):
    pointer = ctypes.c_void_p
    for function, context, error, message in [
        (remember, None, TypeError, "takes a ctypes function or a numba cfunc, not function"),
        (12345, None, TypeError, "not int"),
        (ctypes.CFUNCTYPE(ctypes.c_int32, pointer, pointer)(), None, RazzError, "null pointer"),
        (ctypes.CFUNCTYPE(ctypes.c_int32, pointer)(len), None, TypeError, "must be int32_t"),
        (ctypes.CFUNCTYPE(None, pointer, pointer)(len), None, TypeError, "must be int32_t"),
        (library.mix, [0.2, 0.75], TypeError, "context must be a NumPy array"),
        (library.mix, np.zeros(4)[::2], RazzError, "in one piece"),
        (library.mix, -1, RazzError, "is no address"),
        (library.mix, 8, RazzError, "pass a number in an array"),
    ]:
        with pytest.raises(error, match=message):
            NativePlayer(function, context)


def test_an_exception_that_c_cannot_carry_is_not_taken_for_an_answer():
    import numba

    @numba.cfunc("int32(voidptr, voidptr)")
    def divides(view, context):
        may_fold = numba.carray(view, 41, np.uint32)[40] & 1
        return 1 // (1 - np.int64(may_fold))

    callback = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)(lambda *_: 1 // 0)
    for function in (divides, callback):
        with pytest.raises(PlayerError, match="^player 0, .* hand 0 .*ZeroDivisionError") as raised:
            simulate([NativePlayer(function), "tight"], 5000, seed=1, threads=2)
        assert isinstance(raised.value.__cause__, ZeroDivisionError)
    with pytest.raises(TypeError, match="must be int32_t"):
        NativePlayer(numba.cfunc("float64(voidptr, voidptr)")(lambda view, context: 1.0))


def test_other_unraisable_exceptions_go_where_they_did(like_random, monkeypatch):
    reports = []
    monkeypatch.setattr(sys, "unraisablehook", reports.append)
    totals([like_random, "tight"], 10)
    ctypes.CFUNCTYPE(None)(lambda: 1 // 0)()
    assert [report.exc_type for report in reports] == [ZeroDivisionError]


def test_the_numba_example():
    from embedding import EXAMPLES

    def on_views(view):
        ranks = {(card // 4 + 1) % 13 + 1 for card in view.hole + view.boards[view.seat]}
        good = sum(rank <= 8 for rank in ranks)
        raised = [e.seat for e in view.events if DECISIONS.get(e.kind) == Action.RAISE]
        pressed = sum(seat != view.seat for seat in raised) >= 3
        wish = Action.CALL
        if good >= min(view.street, 5):
            wish = Action.RAISE
        elif good < min(view.street - 1, 4) + (view.street == 3 or pressed):
            wish = Action.FOLD
        return wish if wish in view.legal_actions else Action.CALL

    player = f"{EXAMPLES / 'native.py'}:player"
    options = ["--hands", "4000", "--seed", "1", "--json"]
    command = [sys.executable, "-m", "razz", "simulate", player, "loose", *options]
    fields = json.loads(subprocess.check_output(command))
    assert tuple(fields["net"]) == simulate([on_views, "loose"], 4000, seed=1).net
