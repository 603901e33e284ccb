#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

namespace razz::detail {

inline constexpr int kMaxThreads = 1024;

/// Calls `job(i)` for each i below `jobs`, in rising order of start, on `threads` threads (0: every
/// CPU that the process may use). After a job throws no other starts, and of the jobs that threw,
/// the lowest has its exception rethrown.
///
/// Without `watch` the calling thread is one of the workers. With it, that thread does nothing but
/// call `watch` about twenty times a second, which may throw to stop the work.
void run_jobs(std::uint64_t jobs, int threads, const std::function<void(std::uint64_t)>& job,
              const std::function<void()>& watch = {});

/// Lets a job end early, once the work has been stopped.
class Stop {
 public:
  void request() { requested_ = true; }
  /// Throws if it has. The caller of `run_long_jobs` gets what `watch` threw instead.
  void check() const {
    if (requested_.load(std::memory_order_relaxed)) end_job();
  }

 private:
  [[noreturn]] static void end_job();

  std::atomic<bool> requested_ = false;
};

/// `Stop::check`, for slow work deep inside a job. It does nothing on a thread that was not started
/// to run jobs.
void check_for_stop();

/// The same, for jobs that may outlast a user's patience. Each must check `stop` often.
void run_long_jobs(std::uint64_t jobs, int threads,
                   const std::function<void(std::uint64_t, const Stop& stop)>& job,
                   const std::function<void()>& watch);

}  // namespace razz::detail
