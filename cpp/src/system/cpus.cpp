#include "system/cpus.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

#include "system/cgroups.hpp"
#include "system/threads.hpp"

#ifdef __linux__
#include <sched.h>
#endif

namespace razz::detail {
namespace {

// "max" in version 2, and -1 in version 1, mean no limit.
int quota_of(const std::string& group, bool version_2) {
  std::int64_t time = 0;
  std::int64_t period = 0;
  if (version_2) {
    open_system_file(group + "/cpu.max") >> time >> period;
  } else {
    open_system_file(group + "/cpu.cfs_quota_us") >> time;
    open_system_file(group + "/cpu.cfs_period_us") >> period;
  }
  if (time <= 0 || period <= 0) return 0;
  return static_cast<int>(std::min<std::int64_t>((time - 1) / period + 1, kMaxThreads));
}

int stricter(int a, int b) { return a == 0 || b == 0 ? a + b : std::min(a, b); }

}  // namespace

int allowed_cpus() {
#ifdef __linux__
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) return CPU_COUNT(&cpus);
#endif
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMaxThreads);
}

int cpu_quota(const std::string& root) {
  int quota = 0;
  for_each_cgroup(root, "cpu", [&quota](const std::string& group, bool version_2) {
    quota = stricter(quota, quota_of(group, version_2));
  });
  return quota;
}

int usable_cpus() {
#ifdef __linux__
  // Reading the quota costs as much as a small job, so it is kept for the rest of the second.
  static std::atomic<std::int64_t> read_in = -1;
  static std::atomic<int> quota = 0;
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  const std::int64_t second = std::chrono::duration_cast<std::chrono::seconds>(now).count();
  if (read_in != second) {
    quota = cpu_quota("");
    read_in = second;
  }
  return stricter(allowed_cpus(), quota);
#else
  return allowed_cpus();
#endif
}

}  // namespace razz::detail
