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
#include "system/per_thread.hpp"
#include "system/text.hpp"

namespace razz::detail {
namespace {

using Job = std::function<void(std::uint64_t)>;
constexpr std::chrono::milliseconds kWatchEvery{50};
// More would gain nothing, and would starve the thread that watches for Ctrl-C.
constexpr int kMostPerCpu = 8;

#ifdef _WIN32
// As Python ends a daemon thread when it exits, from inside `watch`.
constexpr bool kThreadsEndWithoutUnwinding = true;
#else
constexpr bool kThreadsEndWithoutUnwinding = false;
#endif

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): each worker sets its own, once
thread_local const Stop* stop_of_this_thread = nullptr;

// However the caller leaves, no thread outlives the group.
class WorkerGroup {
 public:
  WorkerGroup(std::uint64_t jobs, const Job& job, Stop& stop)
      : jobs_(jobs), job_(&job), stop_(&stop) {
    if (kThreadsEndWithoutUnwinding) per_thread<OpenGroups>().groups.push_back(this);
  }
  WorkerGroup(const WorkerGroup&) = delete;
  WorkerGroup(WorkerGroup&&) = delete;
  WorkerGroup& operator=(const WorkerGroup&) = delete;
  WorkerGroup& operator=(WorkerGroup&&) = delete;

  ~WorkerGroup() {
    if (kThreadsEndWithoutUnwinding) per_thread<OpenGroups>().groups.pop_back();
    stop();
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
  // The jobs use the caller's stack, which is freed as soon as this has been destroyed.
  struct OpenGroups {  // NOLINT(*-special-member-functions): there is one for each thread
    std::vector<WorkerGroup*> groups;

    ~OpenGroups() {
      for (WorkerGroup* group : groups) group->stop_without_joining();
    }
  };

  void stop() {
    stopped_ = true;
    stop_->request();
  }

  // An ending thread holds the loader's lock, so no other can end. If the whole process is ending,
  // the others are already gone, and will never report.
  void stop_without_joining() {
    stop();
    for (int tries = 0; tries < 100; ++tries) {
      if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && done_ == threads_.size()) {
        return;
      }
      std::this_thread::sleep_for(kWatchEvery);
    }
  }

  void work_and_report() {
    stop_of_this_thread = stop_;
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
  Stop* stop_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::vector<std::thread> threads_;

  std::mutex mutex_;  // guards all that follows
  std::condition_variable finished_;
  std::size_t done_ = 0;
  std::exception_ptr failure_;
  std::uint64_t failed_job_ = 0;
};

void run_group(std::uint64_t jobs, int threads, const Job& job, const std::function<void()>& watch,
               Stop& stop) {
  check_range("threads", threads, 0, kMaxThreads);
  std::uint64_t workers = 1;
  if (jobs > 1) {
    const int wanted =
        threads == 0 ? usable_cpus() : std::min(threads, kMostPerCpu * allowed_cpus());
    workers = std::min<std::uint64_t>(jobs, wanted);
  }

  WorkerGroup group(jobs, job, stop);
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

}  // namespace

void run_jobs(std::uint64_t jobs, int threads, const Job& job, const std::function<void()>& watch) {
  Stop unread;
  run_group(jobs, threads, job, watch, unread);
}

void Stop::end_job() {
  struct Stopped {};  // no std::exception, which would pass for a player's failure
  throw Stopped();    // NOLINT(*-exception-baseclass)
}

void check_for_stop() {
  if (stop_of_this_thread != nullptr) stop_of_this_thread->check();
}

void run_long_jobs(std::uint64_t jobs, int threads,
                   const std::function<void(std::uint64_t, const Stop&)>& job,
                   const std::function<void()>& watch) {
  Stop stop;
  const auto job_or_none = [&](std::uint64_t index) {
    if (index < jobs) job(index, stop);
  };
  // One job alone would not be watched.
  run_group(jobs + 1, threads, job_or_none, watch, stop);
}

}  // namespace razz::detail
