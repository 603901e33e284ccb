"""The whole suite, on a build with assertions and sanitizers."""

import sys

from paths import ROOT
from shell import run


def test_the_suite_passes_with_assertions_and_sanitizers(tmp_path):
    flags = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
    install = (sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-deps")
    run(
        *install,
        "--target",
        tmp_path,
        "--config-settings=cmake.build-type=Debug",
        ROOT,
        CXXFLAGS=flags,
    )

    libraries = (
        run("c++", f"-print-file-name=lib{name}.so").strip() for name in ("asan", "stdc++")
    )
    environment = {
        "PYTHONPATH": str(tmp_path),
        "LD_PRELOAD": " ".join(libraries),
        # Python keeps memory to the end. It also ends a daemon thread with no word to ASan, which
        # then trips on the guards of the unwound frames unless it keeps those off the real stack.
        "ASAN_OPTIONS": "detect_leaks=0:detect_stack_use_after_return=1",
    }
    where = run(sys.executable, "-c", "import razz; print(razz.__file__)", **environment)
    assert where.startswith(str(tmp_path))
    # Left out: what measures memory or links a program, and long runs that reach no other code.
    chosen = "not (memory or embedding or perft or outgrows or test_docs or pokerkit or executors"
    chosen += " or test_examples or hand_by_hand or kuhn or new_policy or layout)"
    run(sys.executable, "-m", "pytest", "-x", "-k", chosen, cwd=ROOT, **environment)
