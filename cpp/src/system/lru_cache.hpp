#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

namespace razz::detail {

/// The values that were last used, for any number of threads. It is for a few that are slow to
/// make.
template <class Key, class Value>
class LruCache {
 public:
  explicit LruCache(std::size_t capacity) : capacity_(capacity) {}

  /// Null if it has none.
  std::shared_ptr<const Value> find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, key, &Entry::first);
    if (found == entries_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->second;
  }

  void keep(Key key, std::shared_ptr<const Value> value) {
    const std::scoped_lock lock(mutex_);
    entries_.emplace_front(std::move(key), std::move(value));
    if (entries_.size() > capacity_) entries_.pop_back();
  }

 private:
  using Entry = std::pair<Key, std::shared_ptr<const Value>>;

  std::size_t capacity_;
  std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace razz::detail
