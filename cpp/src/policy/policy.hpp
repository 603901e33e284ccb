#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "policy/search_policy.hpp"
#include "razz/solve.hpp"

namespace razz::detail {

/// The place of some down cards in a street's grid.
std::uint16_t row_of(Down down, int street);

/// What a Strategy is: a book, and perhaps a search. Someone is to act in each view that it is
/// given.
class Mind {
 public:
  explicit Mind(std::shared_ptr<const ChartPolicy> book,
                std::optional<double> accuracy = std::nullopt)
      : book_(std::move(book)), search_(accuracy ? std::make_unique<Search>(*accuracy) : nullptr) {}

  [[nodiscard]] const std::shared_ptr<const ChartPolicy>& book() const { return book_; }
  /// Null if it plays by the book alone.
  [[nodiscard]] const Search* search() const { return search_.get(); }

  /// The view is the actor's.
  [[nodiscard]] ActionProbs mix(const View& view) const;
  [[nodiscard]] Action decide(const View& view) const {
    return action_for(mix(view), roll_of(view));
  }

 private:
  std::shared_ptr<const ChartPolicy> book_;
  std::unique_ptr<const Search> search_;
};

/// Tells how a mind would play other down cards. It is quickest at many decisions with the same
/// boards, and serves one thread.
class Reader {
 public:
  explicit Reader(const Mind& mind) : mind_(&mind) {}

  /// For some rows of the actor's grid, from anyone's view.
  void operator()(const View& view, std::span<const std::uint16_t> rows,
                  std::span<ActionProbs> probs);

 private:
  struct Sorted {
    std::array<std::uint64_t, 2> key{};
    std::vector<std::optional<Buckets>> buckets;  // by row
  };

  const Mind* mind_;
  std::array<Sorted, 4> sorted_;  // for two seats on two streets
};

/// NaN for cards that cannot be held.
ActionGrid grid_of(const Mind& mind, const View& view);

}  // namespace razz::detail
