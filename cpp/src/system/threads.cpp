#include "system/threads.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "system/cpus.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using Job = std::function<void(std::uint64_t)>;
constexpr std::chrono::milliseconds kWatchEvery{50};
// More would gain nothing, and would starve the thread that watches for Ctrl-C.
constexpr int kMostPerCpu = 8;

// However the caller leaves, no thread outlives the group.
class WorkerGroup {
 public:
  WorkerGroup(std::uint64_t jobs, const Job& job) : jobs_(jobs), job_(&job) {}
  WorkerGroup(const WorkerGroup&) = delete;
  WorkerGroup(WorkerGroup&&) = delete;
  WorkerGroup& operator=(const WorkerGroup&) = delete;
  WorkerGroup& operator=(WorkerGroup&&) = delete;

  ~WorkerGroup() {
    stopped_ = true;
    join();
  }

  // The system may refuse some threads. The results do not depend on how many there are.
  bool start(std::uint64_t threads) {
    threads_.reserve(threads);
    try {
      while (threads_.size() < threads) threads_.emplace_back([this] { work_and_report(); });
    } catch (const std::system_error&) {
      return !threads_.empty();
    }
    return !threads_.empty();
  }

  // Runs one job, if one is left.
  bool step() {
    if (stopped_) return false;
    const std::uint64_t index = next_++;
    if (index >= jobs_) return false;
    try {
      (*job_)(index);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      stopped_ = true;
      if (!failure_ || index < failed_job_) {
        failure_ = std::current_exception();
        failed_job_ = index;
      }
    }
    return true;
  }

  bool finishes_within(std::chrono::milliseconds time) {
    std::unique_lock lock(mutex_);
    return finished_.wait_for(lock, time, [this] { return done_ == threads_.size(); });
  }

  void finish() {
    join();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void work_and_report() {
    while (step()) {
    }
    const std::scoped_lock lock(mutex_);
    ++done_;
    finished_.notify_one();
  }

  void join() {
    for (std::thread& thread : threads_) {
      if (thread.joinable()) thread.join();
    }
  }

  std::uint64_t jobs_;
  const Job* job_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::vector<std::thread> threads_;

  std::mutex mutex_;  // guards all that follows
  std::condition_variable finished_;
  std::size_t done_ = 0;
  std::exception_ptr failure_;
  std::uint64_t failed_job_ = 0;
};

}  // namespace

void run_jobs(std::uint64_t jobs, int threads, const Job& job, const std::function<void()>& watch) {
  check_range("threads", threads, 0, kMaxThreads);
  std::uint64_t workers = 1;
  if (jobs > 1) {
    const int wanted =
        threads == 0 ? usable_cpus() : std::min(threads, kMostPerCpu * allowed_cpus());
    workers = std::min<std::uint64_t>(jobs, wanted);
  }

  WorkerGroup group(jobs, job);
  const bool caller_only_watches = watch && jobs > 1;
  if (group.start(caller_only_watches ? workers : workers - 1) && caller_only_watches) {
    while (!group.finishes_within(kWatchEvery)) watch();
  } else {
    while (group.step()) {
      if (caller_only_watches) watch();
    }
  }
  group.finish();
}

void Stop::end_job() {
  struct Stopped {};  // no std::exception, which would pass for a player's failure
  throw Stopped();    // NOLINT(*-exception-baseclass)
}

void run_long_jobs(std::uint64_t jobs, int threads,
                   const std::function<void(std::uint64_t, const Stop&)>& job,
                   const std::function<void()>& watch) {
  Stop stop;
  const auto watch_or_stop = [&] {
    try {
      watch();
    } catch (...) {
      stop.request();
      throw;
    }
  };
  const auto job_or_none = [&](std::uint64_t index) {
    if (index < jobs) job(index, stop);
  };
  // One job alone would not be watched.
  run_jobs(jobs + 1, threads, job_or_none, watch ? std::function<void()>(watch_or_stop) : nullptr);
}

}  // namespace razz::detail
