#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace razz::detail {

/// What is too large to make for each job, so that a job leaves its own for the next.
template <class T>
class Pool {
 public:
  /// Calls `work(spare)`, on a new one made from `arguments` if none is free. If that throws, the
  /// spare is dropped.
  template <class Work, class... Arguments>
  void lend(const Work& work, Arguments&&... arguments) {
    std::unique_ptr<T> spare;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      spare = std::move(idle_.back());
      idle_.pop_back();
    }
    if (!spare) spare = std::make_unique<T>(std::forward<Arguments>(arguments)...);
    work(*spare);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(spare));
  }

  /// While no job runs.
  [[nodiscard]] std::span<const std::unique_ptr<T>> all() const { return idle_; }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace razz::detail
