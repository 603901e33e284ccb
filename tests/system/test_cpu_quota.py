"""The default number of threads keeps to a container's share of the CPUs."""

import os
import shutil
import subprocess
import sys

import pytest

import razz
from cgroup_files import lay_out


def version_1(folder, time):
    return {f"cpu/{folder}/cpu.cfs_quota_us": time, f"cpu/{folder}/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("groups", "files", "cpus"),
    [
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "1000 100000"}, 1),
        ("0::/", {"cpu.max": "max 100000"}, 0),
        ("0::/", {"cpu.max": "5 0"}, 0),
        ("0::/", {}, 0),
        ("0::/pod/app", {"pod/cpu.max": "300000 100000", "pod/app/cpu.max": "max 100000"}, 3),
        ("0::/pod/app", {"pod/cpu.max": "300000 100000", "pod/app/cpu.max": "50000 50000"}, 1),
        ("4:cpu,cpuacct:/docker/1\n0::/", version_1("docker/1", "400000"), 4),
        ("4:cpu,cpuacct:/docker/unseen", version_1(".", "400000"), 4),
        ("4:cpu:/", version_1(".", "-1"), 0),
        ("3:cpuset:/other\n4:cpu:/", version_1("other", "100000"), 0),
    ],
)
def test_control_groups(tmp_path, groups, files, cpus):
    lay_out(tmp_path, {"proc/self/cgroup": groups})
    lay_out(tmp_path / "sys" / "fs" / "cgroup", files)
    assert razz._core.cpu_quota(str(tmp_path)) == cpus


COUNT_THREADS = """
import os, razz
def threads():
    return len(os.listdir("/proc/self/task"))
def report(done, total):
    print(threads() - before)
    raise SystemExit
before = threads()
razz.simulate(["random"] * 2, 10**15, progress=report)
"""


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("unshare"), reason="needs unshare")
def test_a_run_starts_no_more_threads_than_the_quota(tmp_path):
    """Made-up control groups are mounted over the real ones, for the one process alone."""
    lay_out(tmp_path, {"cpu.max": "100000 100000", **version_1(".", "100000")})
    mounted = ["unshare", "-rm", "sh", "-c", 'mount --bind "$0" /sys/fs/cgroup && "$@"', tmp_path]
    if subprocess.run([*mounted, "true"], capture_output=True, check=False).returncode:
        pytest.skip("this system gives a process no mounts of its own")
    if len(os.sched_getaffinity(0)) == 1:
        pytest.skip("there is only one CPU")
    assert int(subprocess.check_output([*mounted, sys.executable, "-c", COUNT_THREADS])) == 1
