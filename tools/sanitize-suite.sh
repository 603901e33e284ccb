#!/bin/sh
# Runs the Python tests on a build with assertions and sanitizers. `make sanitize-slow` calls this.
# Any arguments go to pytest.
set -eu

site=$PWD/build/sanitized/site
rm -rf "$site"
flags='-O1 -g1 -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all -fsanitize=address,undefined'
python -m pip install --quiet --no-build-isolation --no-deps --target "$site" \
  --config-settings=build-dir=build/sanitized/build --config-settings=cmake.build-type=Debug \
  --config-settings=cmake.define.CMAKE_CXX_FLAGS_DEBUG="$flags" .

libraries="$(c++ -print-file-name=libasan.so) $(c++ -print-file-name=libstdc++.so)"
# Python keeps memory to the end. It also ends a daemon thread with no word to ASan, which then
# trips on the guards of the unwound frames unless it keeps those off the real stack.
export ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=1
export PYTHONPATH="$site" LD_PRELOAD="$libraries"
python -c 'import sys, razz; assert razz.__file__.startswith(sys.argv[1]), razz.__file__' "$site"

# Left out: what measures memory or links a program, and long runs that reach no other code.
left_out='memory or embedding or perft or outgrows or test_docs or pokerkit or executors'
left_out="$left_out or test_examples or hand_by_hand or kuhn or new_policy or layout"
left_out="$left_out or random_strategies_decision"
python -m pytest -n auto -k "not ($left_out)" "$@"
