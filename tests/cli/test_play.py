import io
import os
import re
import signal
import subprocess
import sys

import pytest

import razz


@pytest.fixture
def play(run, monkeypatch):
    def with_keys(keys, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys.encode())))
        status, output, errors = run("play", "--seed", 1, *arguments)
        assert (status, errors) == (0, "")
        return output

    return with_keys


def results(output):
    rows = [line.split() for line in output.partition("\nAfter ")[2].splitlines()[3:]]
    return [(int(row[-2].replace(",", "")), int(row[-1].replace(",", ""))) for row in rows]


def test_stacks_carry_over_until_the_game_is_decided(play):
    output = play("c" * 10_000, "tight", "caller", "caller", "--stacks", 60)
    stacks, nets = zip(*results(output), strict=True)
    assert (sum(stacks), sum(nets), stacks[0] in (0, 240)) == (240, 0, True)
    running = re.findall(r"This hand (\S+); in all (\S+); your stack (\d+)", output)
    assert sum(int(hand) for hand, _, _ in running) == int(running[-1][1]) == nets[0]
    for words in ("caller 2", "Dead: ", "Showdown", "is out of chips", "all-in"):
        assert words in output


def test_no_down_card_of_an_opponent_appears_before_the_showdown(play):
    output = play("c" * 1000, "loose", "random", "--hands", 15)
    assert "After 15 hands" in output
    holdings = re.findall(r"^  (\w+) +\((.. ..)\)[^(\n]*(\(..\))?", output, re.MULTILINE)
    assert {name for name, _, _ in holdings} == {"Hero", "loose", "random"}
    for name, down, last in holdings:
        assert (down == "?? ??") == (name != "Hero")
        assert last in ("", "(??)") or name == "Hero"


def test_the_hint_is_the_equity_of_what_is_on_the_table(play):
    output = play("eq", "caller")
    own, theirs = re.findall(r"\((.. ..)\) (..)", output)
    share = razz.equity([" ".join(own), f"xx {theirs[1]}"]).equity[0]
    assert f"Your equity is {share:.1%}" in output


def test_hints_on_every_street_at_a_full_table(play):
    output = play("ec" * 20, *["caller"] * 7, "--hands", 1)
    assert (output.count("Your equity"), "community card" in output) == (5, True)


@pytest.mark.parametrize("keys", ["q", "", "Z?é\nQ"])
def test_leaving_in_the_middle_of_a_hand_costs_nothing(play, keys):
    output = play(keys)
    assert "does not count" in output
    assert results(output) == [(500, 0)] * 3


@pytest.mark.parametrize("arguments", [["tite"], ["caller"] * 8, ["--stacks", "5/5"]])
def test_a_bad_table(run, arguments):
    status, output, errors = run("play", *arguments)
    assert (status, output, errors.count("\n")) == (2, "", 1)


@pytest.mark.skipif(os.name != "posix", reason="uses a pseudo-terminal")
@pytest.mark.parametrize("leave", [b"q", b"\x04", None])
def test_one_key_acts_on_a_terminal_which_is_left_as_it_was(leave):
    import termios

    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)

    def read_to(end):
        seen = b""
        while end not in seen:
            seen += os.read(ours, 4096)
        return seen.decode()

    with subprocess.Popen(
        [sys.executable, "-m", "razz", "play", "caller", "--seed", "1"],
        stdin=theirs,
        stdout=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        read_to(b"> ")
        os.write(ours, b"\x1b[C")  # the right arrow
        assert "Press one of" in read_to(b"> ")
        os.write(ours, b"c")
        assert "Fourth street" in read_to(b"> ")
        os.write(ours, leave) if leave else process.send_signal(signal.SIGINT)
        read_to(b"After 0 hands")
    assert (process.returncode, termios.tcgetattr(theirs)) == (0, before)
    os.close(ours), os.close(theirs)


def test_the_finished_hands_can_be_saved(play, run, tmp_path):
    path = tmp_path / "evening.phhs"
    output = play("c" * 30, "--out", path)
    nets = [
        sum(payoffs)
        for payoffs in zip(*(r.replay().payoffs for r in razz.read_hands(path)), strict=True)
    ]
    assert nets == [net for _, net in results(output)] != [0] * 3
    assert "exists already" in run("play", "--out", path)[2]


def test_finished_hands_are_saved_even_if_the_terminal_fails(run, monkeypatch, tmp_path):
    def key(prompt):
        if "ext hand" in prompt:
            raise RuntimeError("the terminal failed")
        return "c"

    monkeypatch.setattr("razz.cli._play.read_key", key)
    with pytest.raises(RuntimeError):
        run("play", "--out", tmp_path / "a.phhs")
    assert len(list(razz.read_hands(tmp_path / "a.phhs"))) == 1


def test_stacks_that_one_player_could_not_hold(run):
    assert "must add up to at most" in run("play", "caller", "--stacks", "1e12")[2]
