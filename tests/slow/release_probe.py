"""A user's program, written against the last release. test_release.py runs it on two builds.

`results` prints what seeds give, `store FOLDER` saves one of everything, `open FOLDER` prints what
those files hold and resume to, `notation` prints how it reads mistyped hands, and `names` prints
the public surface.
"""

import contextlib
import hashlib
import inspect
import io
import json
import pickle
import random
import re
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pyspiel

import razz
import razz.adapters.openspiel
from own_players import batch_caller, mix
from razz.adapters.pettingzoo import env
from razz.cli import main
from real_tables import Crowd, new_hand, random_options
from room_writer import ROOMS, room_hands, written
from tables import play_out, random_hand, random_rules, random_stacks, random_style

BUILT_IN = ["caller", "random", "tight", "loose", "equity"]
COMMANDS = ("simulate", "compare", "tournament", "eval", "equity", "chart", "advise", "solve")
COMMANDS += ("train", "exploit", "replay", "review", "play")
SPOT = ["(T-8-!)5 7 K 7", "(T-8-!)6 8 Q 9"]
NEW_FIELDS = re.compile(r", (rake|showdowns_won|opponents|opponents_style)=None|, caveats=\(\)")
RAKED = razz.Rules(small_bet=20, rake_bps=500, rake_cap=9, odd_chip="seat")


def show(label, *values):
    text = repr(values)
    print(label, text if len(text) < 600 else hashlib.sha256(text.encode()).hexdigest())


def contents(thing):
    """What its JSON says, in the fields that every version has spelt alike."""

    def kept(fields):
        if "rules" in fields:
            fields["rules"] = razz.Rules(**dict(fields["rules"]))
        if "trim_antes" in fields:
            fields["ante_kind"] = "trimmed" if fields.pop("trim_antes") else "untrimmed"
        gone = {"version", "side_pots_first", "dead_antes", "turn", "dealt_in", "options"}
        if "deck" in fields:
            gone |= {"actions", "moves", "dealer", "showdown", "antes"}
        return sorted((name, value) for name, value in fields.items() if name not in gone)

    return json.loads(thing.to_json(), object_hook=kept)


def after_the_rules(file):
    return file.partition(b"}}")[2][:-4]


def whole(hand):
    views = [contents(hand.view(seat)) for seat in (None, 0)]
    return (
        contents(hand),
        hand.turn,
        hand.events,
        hand.pots,
        hand.payoffs,
        hand.showdown_order,
        views,
    )


def command(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        return main(list(map(str, arguments))), output.getvalue()


def notation():
    rng = random.Random(1)
    hands = (
        "(A2)5",
        "(xx)8 7",
        "([A-8][2-9]!)5",
        "(A2,K3@0.5)5",
        "8- 7- 6",
        "(As-8)5 (3-)",
        "10-5-2",
    )
    for _ in range(400_000):
        text = rng.choice(hands)
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice("A8310x-----%@!.,()[] s") + text[at + rng.randrange(2) :]
        for other in ("469", "469J", "469JQ"):
            with contextlib.suppress(razz.RazzError):
                print(text, other, f"{razz.equity([text, other]).equity[0]:.10f}")


def simulations():
    for seats in range(2, 9):
        for name in BUILT_IN[:4]:
            show(f"{seats} {name}", razz.simulate([name] * seats, 50_000, seed=seats))
    for seed in range(600):
        rng = random.Random(seed)
        rules = random_rules(rng)
        stacks = random_stacks(rng, rules)
        kinds = BUILT_IN[:4] if seed % 5 else [*BUILT_IN, mix, batch_caller]
        players = rng.choices(kinds, k=len(stacks))
        set_up = {"rules": rules, "stacks": rng.choice([stacks, None]), "seed": rng.getrandbits(64)}
        set_up["duplicate"] = rng.random() < 0.3
        first = 840 * rng.randrange(10**12)
        result = razz.simulate(players, 840 * (10 if seed % 5 else 1), first_hand=first, **set_up)
        # Intervals over few hands have been widened, so the spread stands for them.
        show(f"run {seed}", re.sub(r"ci95=.*?\)", "", repr(result)), result.std_dev)
        show(f"its hand {seed}", whole(razz.play_hand(players, number=first + 1, **set_up)))


def hands():
    for seed in range(2000):
        rng = random.Random(seed)
        hand, choose, seen = random_hand(rng)[0], random_style(rng), []
        while not hand.is_over:
            view = hand.view(hand.actor)
            seen.append((contents(view), contents(view.sample(seed)) if seed % 10 == 0 else None))
            hand.act(choose(hand.legal_actions))
        # An unseeded hand's `random` numbers are its own, and so is that part of its saved form.
        show(f"hand {seed}", seen, whole(hand)[1:])


def learning():
    for seats in range(2, 9):
        tables = razz.VectorEnv(64, seats, stacks=[90] * seats, seed=seats)
        step, digest = tables.reset(), hashlib.sha256()
        for _ in range(200):
            step = tables.step(np.where(step.legal[:, 2] & (step.observation[:, -1] < 0.3), 2, 1))
            digest.update(b"".join(array.tobytes() for array in step))
        show(f"tables of {seats}", digest.hexdigest())
    table = env(3)
    table.reset(seed=1)
    for _ in range(5):
        table.reset()
        show("episode", table.last()[0]["observation"].tolist())


def equities():
    for seed in range(150):
        rng = random.Random(seed)
        seats, cards = rng.randint(2, 4), rng.randint(4, 7)
        deck = "".join(rng.sample("A23456789TJQK" * 4, 52))
        holes = ["{}", "xx", "([A-8]x!,KQ@0.3)"]
        texts = [deck[cards * p :][:cards] for p in range(seats)]
        texts = [rng.choice(holes).format(text[:2]) + text[2:] for text in texts]
        for method in ("auto", "sample"):
            result = razz.equity(texts, dead=deck[-3:], method=method, samples=9000, seed=seed)
            show(f"{method} {texts}", result)
    for text in ("8-7-6", "(8-8-!)6", "([A-8][A-8]@0.1,A2@1)6"):
        show(text, razz.equity([text, "A23"]), command("equity", text, "A23", "--json"))
    show("studies", razz.next_card(["A23", "(xx)8"]), razz.chart("5", "(xx)8"))


def histories():
    for room in ROOMS:
        made = room_hands(room)
        text = "".join(written(room, *next(made), number, "$") for number in range(300))
        for record in razz.read_hands(io.BytesIO(text.encode())):
            show(f"{room} {record.id}", record, whole(record.replay()))


def real_hands(count, *, as_now):
    """With `as_now`, only those whose rules have not changed."""
    for seed in range(count):
        rng = random.Random(seed)
        rules, stacks, deck, options = random_options(rng)
        if as_now and ("antes" in options or options["showdown"] == "cash"):
            continue
        hand, crowd = new_hand(rules, stacks, deck, options), Crowd(rng, deck)
        while not hand.is_over:
            crowd.step(hand)
        yield hand


def a_table(hands):
    table = razz.Table(RAKED, 6, seed=1, showdown="ask")
    for seat, chips in ((0, 30), (2, 300), (3, 90), (5, 900)):
        table.sit(seat, chips)
    for _ in range(hands):
        table.start_hand()
        while (wait := table.waiting_for) and table.turn % 97:
            if wait[0] == "action":
                table.act(razz.decide("loose", table.view(wait[1])), wait[1])
            else:
                table.show(wait[1])
        if table.waiting_for and table.hand_number == hands:
            break
        while table.waiting_for:
            table.time_out()
    return table


def tables():
    for number, hand in enumerate(real_hands(1500, as_now=True)):
        show(f"real hand {number}", whole(hand))
    show("table", contents(a_table(12)))
    levels = [razz.Rules(small_bet=bet) for bet in (20, 80)]
    options = {"stack": 500, "levels": levels, "hands_per_level": 5, "seed": 1}
    show("tournament", razz.tournament(["tight", "loose", "expert"], 5000, **options))


def studies():
    solution = razz.solve(SPOT, pot=97, dead="KJ92")
    show(
        "solution",
        after_the_rules(solution.__getstate__()),
        solution.at("r c / r").strategy.tobytes(),
    )
    for seed in range(40):
        rng = random.Random(seed)
        rules = random_rules(rng)
        stacks = random_stacks(rng, rules)
        players = [rng.choice(["expert", "expert", "loose", batch_caller]) for _ in stacks]
        for given in (stacks, None):
            run = razz.simulate(players, 3000, rules=rules, stacks=given, seed=seed)
            show(f"experts {seed}", run.net, run.actions, run.won)
    show("comparison", razz.compare(["tight", "loose", "expert"], 50_000, seed=1))
    for player, street, count in (("expert", 7, 5000), ("expert", 6, 300), ("loose", 6, 100)):
        found = razz.exploitability(player, street=street, hands=count, seed=1)
        show(f"exploitability of {player}", found.big_bets_per_100, found.reached)
    for hands, line in (
        (["(A4)Q", "(xx)9", "(xx)6"], "c f r"),
        (["(A3)5 7 K 7", "(xx)6 8 Q 9"], "rc/rc/rc/r"),
    ):
        for players in ("expert", "tight", mix, batch_caller):
            view = razz.spot(hands, line)
            # Two strategies are now solved before sixth street too.
            if players == "expert" and view.street < 6:
                players = ["expert", "expert", "tight"]
            advice = razz.advise(view, players, seed=1)
            show(f"advice {line}", advice.values, advice.best, advice.ranges, advice.policy)
    report = razz.review(razz.read_hands("examples/session.txt"), "Hero")
    show("review", report.hands, report.big_bets_per_100, report.rates, report.totals["USD"].net)


def decisions():
    """From the views of real tables, with their forfeits, odd antes and short stacks."""
    seen = []
    observer = razz.BatchPolicy(lambda rows, _: seen.append(rows.tobytes()) or [1])
    reader = razz.ColumnPolicy(lambda t: seen.append(t.to_act.tolist()) or t.choose())
    for seed in range(600):
        rng = random.Random(seed)
        rules, stacks, deck, options = random_options(rng)
        if "antes" in options or options["showdown"] == "cash":
            continue
        hand, crowd = new_hand(rules, stacks, deck, options), Crowd(rng, deck)
        while not hand.is_over:
            if hand.actor is not None and can_be_sampled(view := hand.view(hand.actor)):
                players = (*BUILT_IN, observer, reader)
                seen += [razz.decide(player, view, random=0.3) for player in players]
                seen.append(razz.expert().policy(view))
            crowd.step(hand)
        show(f"decisions {seed}", seen)
        seen.clear()


def can_be_sampled(view):
    with contextlib.suppress(razz.RazzError):
        return None not in sum(view.boards, view.hole) and view.sample(0) is not None
    return False


def results():
    for part in (simulations, hands, decisions, learning, equities, histories, tables, studies):
        part()
    show("command", command("simulate", "tight", "loose", "--seed", 1, "--hands", "50k", "--json"))


def leaning(view, *, by):
    return view.legal_actions[-1] if view.random < by else razz.Action.CALL


RUNS = {
    "built-in": {"players": ["tight", "loose", "random"], "rules": RAKED, "duplicate": True},
    "strategy": {"players": ["expert", "tight"]},
    "own": {"players": [partial(leaning, by=0.3), batch_caller], "stacks": [50, 70]},
}


UNFINISHED = {"players": 3, "deals": 9000, "against": batch_caller, "seed": 1}


def interrupt(done, _):
    if done > 0:
        raise KeyboardInterrupt


def store(folder):
    rng = random.Random(1)
    played = [play_out(random_hand(rng)[0], random_style(rng)) for _ in range(200)]
    begun = razz.Hand(RAKED, [90, 80, 300], seed=1)
    begun.act(razz.Action.RAISE)
    records = [
        *razz.read_hands("examples/pokerstars.txt"),
        *razz.read_hands("examples/side-pot.phh"),
    ]
    every = [begun, *played, *(record.replay() for record in records)]
    real = list(real_hands(400, as_now=False))
    (folder / "real.jsonl").write_text("\n".join(hand.to_json() for hand in real))
    (folder / "real.txt").write_text("".join(razz.format_hand(hand, viewer=0) for hand in real))
    razz.write_hands(folder / "real.phhs", real)
    (folder / "table.json").write_text((table := a_table(12)).to_json())
    (folder / "view.json").write_text(table.view(2).to_json())
    (solution := razz.solve(SPOT, pot=97, rules=razz.Rules(max_bets=2))).save(folder / "spot.razz")
    strategy = razz.train(deals=50, against="tight", seed=1, checkpoint=folder / "run.training")
    strategy.save(folder / "run.strategy")
    with contextlib.suppress(KeyboardInterrupt):
        razz.train(**UNFINISHED, checkpoint=folder / "unfinished.training", progress=interrupt)
    report = razz.review(razz.read_hands("examples/session.txt"), "Hero", grade=True, seed=1)
    advice = razz.advise(razz.spot(["(A4)Q", "(xx)9"]), samples=9, seed=1)
    later = table, table.view(2), solution, strategy, report, advice, razz.compare(BUILT_IN[:2], 10)
    (folder / "later.pickled").write_bytes(pickle.dumps(later))
    (folder / "hands.jsonl").write_text("\n".join(hand.to_json() for hand in every))
    razz.write_hands(folder / "hands.phhs", [begun, *played, *records])
    for name, run in RUNS.items():
        razz.simulate(hands=3000, seed=5, checkpoint=folder / f"{name}.json", **run)
    razz.simulate(hands=300, seed=5, out=folder / "rows.parquet", **RUNS["built-in"])

    things = [RAKED, begun, begun.view(0), played[0].events, played[0].pots, *records]
    things += [razz.simulate(["tight", "loose"], 9999, seed=1), razz.equity(["A23", "456"])]
    things += [razz.next_card(["A234", "4567"]), razz.chart("A23", "45678")]
    things += [razz.PlayerError("why", 0, 1, 2), razz.HistoryError("why", "path", 1)]
    functions = [thing for name in razz.__all__ if inspect.isfunction(thing := getattr(razz, name))]
    table = env(3)
    table.reset(seed=1)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        stored = things, batch_caller, [*functions, main, env], table if protocol > 1 else None
        (folder / f"{protocol}.pickle").write_bytes(pickle.dumps(stored, protocol))

    game = pyspiel.load_game("python_razz(players=3,small_bet=20)")
    state = game.new_initial_state()
    for move in (*range(0, 45, 5), 2):
        state.apply_action(move)
    (folder / "state.txt").write_text(pyspiel.serialize_game_and_state(game, state))


def open_all(folder):
    def played_on(hand):
        while hand.actor is not None:
            hand.act(hand.legal_actions[-1])
        return whole(hand)

    for line in (folder / "hands.jsonl").read_text().splitlines():
        hand = razz.Hand.from_json(line)
        show("saved hand", contents(hand), played_on(hand))
    for record in razz.read_hands(folder / "hands.phhs"):
        show("history", record, played_on(record.replay()))
    for line in (folder / "real.jsonl").read_text().splitlines():
        hand = razz.Hand.from_json(line)
        show("real hand", contents(hand), whole(hand))
    for name in ("real.txt", "real.phhs"):
        for record in razz.read_hands(folder / name):
            show(name, record.id, record.replay().payoffs, record.replay().rake)
    show("table", contents(razz.Table.from_json((folder / "table.json").read_text())))
    show("view", contents(razz.View.from_json((folder / "view.json").read_text())))
    show("solution", after_the_rules(razz.Solution.load(folder / "spot.razz").__getstate__()))
    strategy = razz.Strategy.load(folder / "run.strategy")
    assert razz.train(deals=50, against="tight", checkpoint=folder / "run.training") == strategy
    told, path = [], folder / "unfinished.training"
    resumed = razz.train(**UNFINISHED, checkpoint=path, progress=lambda done, _: told.append(done))
    won = razz.simulate([resumed, "caller", "caller"], 30_000, seed=1).net[0]
    show("resumed training", told[0], told[-1], won > 0)
    later = pickle.loads((folder / "later.pickled").read_bytes())
    mistake = later[4].decisions[0].record
    as_released = NEW_FIELDS.sub("", repr((later, later[4].by_door)))
    show("later pickles", as_released, later[3] == strategy, mistake.replay().events)
    for name, run in RUNS.items():
        done = []
        path = folder / f"{name}.json"
        result = razz.simulate(
            hands=6000, checkpoint=path, progress=lambda n, _, to=done: to.append(n), **run
        )
        assert min(done) > 3000
        assert result == razz.simulate(hands=6000, seed=5, **run)
        show(f"resumed {name}", result)
    rows = pq.read_table(folder / "rows.parquet")
    show("rows", rows.schema.metadata, rows.to_pylist())

    for path in sorted(folder.glob("*.pickle")):
        things, policy, functions, table = pickle.loads(path.read_bytes())
        show(
            path.name,
            things,
            played_on(things[1]),
            [record.replay().events for record in things[5:7]],
        )
        show("policy", razz.simulate([policy, "tight"], 99, seed=1).net)
        show("functions", [function.__name__ for function in functions])
        if table is not None:
            table.reset()
            show("environment", table.last()[0]["observation"].tolist())
    _, state = pyspiel.deserialize_game_and_state((folder / "state.txt").read_text())
    state.apply_action(1)
    show("state", str(state), state.legal_actions(), state.information_state_tensor(0))


def names():
    for name in razz.__all__:
        print(name)
        thing = getattr(razz, name)
        if inspect.isclass(thing):
            print(*(f"{name}.{part}" for part in dir(thing) if part[0] != "_"), sep="\n")
        with contextlib.suppress(ValueError, TypeError):  # the compiled ones have no signature
            for place, given in enumerate(inspect.signature(thing).parameters.values()):
                by = "keyword" if given.kind is given.KEYWORD_ONLY else place
                print(f"{name}({given.name}={given.default!r}) {by}")
    for name in COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            main([name, "--help"])
        print(
            *(f"{name} {flag}" for flag in re.findall(r"\[(--[\w-]+)", text.getvalue())), sep="\n"
        )


if __name__ == "__main__":
    jobs = {
        "results": results,
        "store": store,
        "open": open_all,
        "notation": notation,
        "names": names,
    }
    jobs[sys.argv[1]](*map(Path, sys.argv[2:]))
