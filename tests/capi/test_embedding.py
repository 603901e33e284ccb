"""Programs built against the headers and libraries that were installed with the package."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

import c_library
import razz
from embedding import (
    build_example,
    compile_cpp,
    expected_of_a_table,
    expected_of_c,
    expected_of_cpp,
    output_of,
)
from paths import EXAMPLES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")
LIBRARIES = Path(razz.get_cmake_dir()).parents[1]
FIND = f"-Drazz_DIR={razz.get_cmake_dir()}"


def test_the_cpp_example(tmp_path):
    assert output_of(build_example("cpp", tmp_path, FIND)) == expected_of_cpp()


def test_a_chip_in_cpp(tmp_path):
    (tmp_path / "chip.cpp").write_text("""
#include <iostream>
#include <razz/razz.hpp>
int main() {
  razz::Rules rules{.small_bet = 100, .rake_bps = 500, .chip = 25};
  try {
    razz::validate(rules);
  } catch (const razz::Error& error) {
    std::cout << error.what() << "\\n";
  }
  rules.ante = 25;
  const razz::SimulationOptions options{
      .hands = 9000, .rules = rules, .stacks = {333, 901}, .seed = 1};
  const auto result = razz::simulate(options, razz::Player::caller, razz::Player::random);
  std::cout << result.net[0] << ' ' << result.rake << ' ' << std::hexfloat << result.ci95[0];
}
""")
    refusal, figures = output_of(compile_cpp(tmp_path / "chip.cpp", tmp_path)).splitlines()
    rules = razz.Rules(small_bet=100, ante=25, rake_bps=500, chip=25)
    result = razz.simulate(["caller", "random"], 9000, rules=rules, stacks=[333, 901], seed=1)
    net, rake, width = figures.split()
    assert refusal == "ante must be a multiple of chip, 25; not 20"
    assert (int(net), int(rake), float.fromhex(width)) == (
        result.net[0],
        result.rake,
        result.ci95[0],
    )


def test_a_real_table_in_cpp(tmp_path):
    (tmp_path / "table.cpp").write_text("""
#include <iostream>
#include <razz/razz.hpp>
int main() {
  using namespace razz;
  // What compiled before there were options and turns still does.
  void (Hand::*act)(Action, std::optional<int>) = &Hand::act;
  (Hand({Rules(), {9, 9}}).*act)(Action::call, {});
  Hand hand = Hand::from_options(
      {.stacks = {50, 60}, .seed = 1, .dealer = Dealing::manual, .antes = {1, 3}});
  for (const Card card : {kUnseen, Card{0}, kUnseen, Card{1}, Card{44}, Card{2}}) hand.deal(card);
  hand.forfeit(hand.waiting_for()->seat);
  Table table({.seats = 4, .seed = 1});
  for (const int seat : {1, 3}) table.sit(seat, 40);
  table.start_hand();
  while (table.waiting_for()) table.time_out(table.turn());
  const auto calls = [](const View&) { return Action::call; };
  const TournamentResult result = tournament({.players = {Player::tight, calls}, .runs = 50,
      .stack = 99, .levels = {Rules()}, .hands_per_level = 1, .seed = 1});
  std::cout << hand.to_json() << std::endl << Table::from_json(table.to_json()).to_json()
            << std::endl << result.hands << std::endl << result.places[0][0];
}
""")
    hand = razz.Hand(razz.Rules(), [50, 60], seed=1, dealer="manual", antes=[1, 3])
    for card in (None, 0, None, 1, 44, 2):
        hand.deal(card)
    hand.forfeit(0)
    table = razz.Table(razz.Rules(), 4, seed=1)
    table.sit(1, 40), table.sit(3, 40), table.start_hand()
    while table.waiting_for:
        table.time_out()
    result = razz.tournament(
        ["tight", "caller"], 50, stack=99, levels=[razz.Rules()], hands_per_level=1, seed=1
    )
    assert output_of(compile_cpp(tmp_path / "table.cpp", tmp_path)).splitlines() == [
        hand.to_json(),
        table.to_json(),
        str(result.hands),
        str(result.places[0][0]),
    ]


def test_the_c_example(tmp_path):
    strict = "-DCMAKE_C_FLAGS=-std=c99 -pedantic -Wall -Wextra -Werror"
    program = build_example("c", tmp_path, FIND, strict, "-DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON")
    assert output_of(program) == expected_of_c()
    assert output_of(program.with_name("run_table")) == expected_of_a_table()


@pytest.mark.skipif(not shutil.which("pkg-config"), reason="pkg-config is not installed")
def test_pkg_config(tmp_path):
    paths = {"PKG_CONFIG_PATH": f"{LIBRARIES}/pkgconfig", "LD_LIBRARY_PATH": str(LIBRARIES)}
    env = os.environ | paths
    flags = output_of("pkg-config", "--cflags", "--libs", f"razz = {razz.__version__}", env=env)
    output_of("cc", EXAMPLES / "c" / "play_hand.c", *flags.split(), cwd=tmp_path)
    assert output_of(tmp_path / "a.out", env=env) == expected_of_c()
    expert = output_of("pkg-config", "--variable=expert", "razz", env=env).strip()
    assert razz.Strategy.load(expert) == razz.expert()


def test_the_c_library_is_versioned_and_exports_its_header_and_nothing_else():
    library = LIBRARIES / "librazz.so.1"
    header = (Path(razz.get_include()) / "razz" / "razz.h").read_text()
    declared = set(re.findall(r"RAZZ_API [^(\n]* (razz_\w+)\(", header))
    assert declared == {f"razz_{name}" for name in c_library.FUNCTIONS}
    exported = set(output_of("nm", "-D", "--defined-only", "-j", library).split())
    assert exported - {"RAZZ_1"} == {f"{name}@@RAZZ_1" for name in declared}
    assert "soname: [librazz.so.1]" in output_of("readelf", "-d", library)
