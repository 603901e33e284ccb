"""What release 0.1 stored of the things that now work otherwise, and samples of version 4."""

import json
import pickle
import shutil
from functools import partial

import pytest

import razz
from column_players import short_policy
from own_players import leaning
from paths import DATA
from razz._formats.migrations import strategy_digest


def restored(line):
    """Each line has a saved hand or table, with what the release that saved it said of it."""
    facts = json.loads(line)
    text = json.dumps(facts.pop("saved"), separators=(",", ":"))
    game = (razz.Table if "razz table" in text else razz.Hand).from_json(text)
    assert json.loads(json.dumps({name: getattr(game, name) for name in facts})) == facts
    # Saved again, it keeps the rules that it was played by.
    game = type(game).from_json(again := game.to_json())
    assert json.loads(json.dumps({name: getattr(game, name) for name in facts})) == facts
    assert (json.loads(again)["version"], game.to_json()) == (5, again)
    view = game.view(0)
    assert list(view.sample(1).stacks) == [stack for stack in view.stacks if stack is not None]
    return game


@pytest.mark.parametrize("version", [3, 4, 5])
def test_saved_hands_and_tables_keep_their_results(version):
    lines = (DATA / f"side-pots-version-{version}.jsonl").read_text().splitlines()
    assert len(list(map(restored, lines))) > 5


def test_a_restored_table_asks_side_pots_first_from_its_next_hand():
    table = restored((DATA / "side-pots-version-3.jsonl").read_text().splitlines()[-1])
    while table.waiting_for:
        table.time_out()
    table.leave(0), table.sit(0, 7), table.start_hand()
    while table.waiting_for[0] == "action":
        view = table.view(table.waiting_for[1])
        table.act(2 if view.street == 5 and not view.to_call else 1, view.seat)
    assert json.loads(table.hand.to_json())["side_pots_first"]
    assert table.waiting_for[1] != 0


def test_histories_with_antes_by_seat_keep_their_results():
    hands = [restored(x) for x in (DATA / "side-pots-version-3.jsonl").read_text().splitlines()]
    by_seat = [h.payoffs for h in hands[:-1] if json.loads(h.to_json())["antes"]][:5]
    for name in ("antes-by-seat-0.1.txt", "antes-by-seat-version-1.phhs"):
        assert [record.replay().payoffs for record in razz.read_hands(DATA / name)] == by_seat


def test_version_4_of_the_other_formats():
    (record,) = razz.read_hands(DATA / "hand-version-4.phh")
    hand, view = record.replay(), razz.View.from_json((DATA / "view-version-4.json").read_text())
    # The short ante of 4 wins 4 of the 30, and nobody brings in.
    assert (hand.pots[0].amount, hand.pot, view.legal_actions) == (8, 34, (0, 1, 2))
    rules = razz.Rules(passed_bring_in="optional")
    assert pickle.loads((DATA / "version-4.pickle").read_bytes()) == (rules, view, record)
    assert (hand.rules.passed_bring_in, view.rules) == ("optional", rules)


@pytest.mark.parametrize(
    ("name", "player", "options"),
    [
        ("function-version-1", partial(leaning, by=0.3), {}),
        ("policy-version-1", short_policy, {}),
        ("version-4", short_policy, {"rules": razz.Rules(passed_bring_in="optional")}),
    ],
)
def test_a_checkpoint_of_a_users_player_resumes(tmp_path, name, player, options):
    path = shutil.copy(DATA / f"checkpoint-{name}.json", tmp_path)
    strategy, done = razz.Strategy.load(DATA / "strategy-version-1.strategy"), []
    with pytest.raises(razz.RazzError, match="player 1, .* has changed"):
        razz.simulate([player, strategy.with_search()], 500, checkpoint=path, **options)
    resumed = razz.simulate(
        [player, strategy], 500, checkpoint=path, progress=lambda n, _: done.append(n), **options
    )
    assert (resumed, min(done) > 300) == (
        razz.simulate([player, strategy], 500, seed=1, **options),
        True,
    )


@pytest.mark.parametrize("fiftieth_of_a_replay", [1050, 4], ids=["every hand", "frequencies"])
def test_a_checkpoint_of_the_release_refuses_a_changed_player(
    tmp_path, monkeypatch, fiftieth_of_a_replay
):
    monkeypatch.setattr("razz._sim.fingerprint._HANDS_ONE_BY_ONE", fiftieth_of_a_replay)
    path = shutil.copy(DATA / "checkpoint-function-version-1.json", tmp_path)
    strategy = razz.Strategy.load(DATA / "strategy-version-1.strategy")
    with pytest.raises(razz.RazzError, match="player 0, own_players:leaning, has changed"):
        razz.simulate([partial(leaning, by=1), strategy], 500, checkpoint=path)
    assert razz.simulate([partial(leaning, by=0.3), strategy], 500, checkpoint=path).hands == 500


def test_a_training_checkpoint_against_a_users_player_resumes(tmp_path):
    path = shutil.copy(DATA / "training-policy-version-1.training", tmp_path)
    with pytest.raises(razz.RazzError, match="its opponent was another"):
        razz.train(deals=1, against="tight", checkpoint=path)
    resumed = razz.train(deals=1, against=short_policy, checkpoint=path)
    # Of the file that the release saves for that run.
    digest = "939aa1c1c912528d1da6e8db27e798d97a5422496ee4f14d658d360559da006f"
    assert strategy_digest(resumed._bytes()) == digest


def test_a_solution_keeps_the_cards_that_it_was_solved_for(tmp_path):
    """Its text was '5 7(A2)K 7', with an overridden item in the other hand and a stray slash."""
    options = {"pot": 40, "rules": razz.Rules(max_bets=1), "accuracy": 0.01}
    options["lock"] = {"r": [[0, 1, 0]] * 91}
    stored = razz.Solution.load(DATA / "solution-literal-version-1.razz")
    afresh = razz.solve(["(57)A 2 K 7", "(4-4-)6 8 Q 9"], **options)
    assert (stored.values, stored.at("r c")) == (afresh.values, afresh.at("r c"))

    door_first = razz.solve(["5 7(A2)K 7", "6(4-4-)8 Q 9"], **options)
    door_first.save(tmp_path / "spot")
    again = razz.Solution.load(tmp_path / "spot")
    assert again.at() == door_first.at() == razz.solve(["A257K7", "(4-4-)68Q9"], **options).at()


def test_samples_of_version_5_still_open(tmp_path):
    rules, view, hand, record = pickle.loads((DATA / "version-5.pickle").read_bytes())
    now = razz.play_hand(["caller"] * 3, rules=rules, seed=1, number=0)
    assert rules == razz.Rules(small_bet=20, chip=2)
    assert view == razz.View.from_json((DATA / "view-version-5.json").read_text()) == now.view(0)
    (written,) = razz.read_hands(DATA / "hand-version-5.phh")
    assert hand.events == record.replay().events == written.replay().events == now.events
    run = {"players": ["tight", "expert"], "hands": 900, "rules": rules}
    path = shutil.copy(DATA / "checkpoint-version-5.json", tmp_path)
    resumed = razz.simulate(checkpoint=path, allow_changed_players=True, **run)
    assert (resumed.hands, resumed.seed) == (900, 7)


@pytest.mark.parametrize("player", ["expert", "solver"])
def test_a_checkpoint_with_an_earlier_expert_goes_on_only_if_told_to(player, tmp_path):
    path = shutil.copy(DATA / f"checkpoint-{player}-version-1.json", tmp_path)
    run = {"players": [player, "caller"], "hands": 40}
    with pytest.raises(razz.RazzError, match=f"player 0, {player}, has changed"):
        razz.simulate(checkpoint=path, **run)
    assert razz.simulate(checkpoint=path, allow_changed_players=True, **run).hands == 40


def test_a_pickle_finds_the_functions_whose_modules_have_moved():
    functions = pickle.loads((DATA / "functions-version-1.pickle").read_bytes())
    assert len(functions) > 20
    assert functions == {name: getattr(razz, name) for name in functions}
