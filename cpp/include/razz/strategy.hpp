#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>

#include "razz/solve.hpp"
#include "razz/style.hpp"
#include "razz/view.hpp"

namespace razz {

class Strategy;

namespace detail {
class ChartPolicy;
class Policy;

/// What a Strategy is made of.
struct StrategyParts {
  std::shared_ptr<const ChartPolicy> charts;
  double accuracy = 0;                   // of its search; 0 for none
  int street = 0;                        // from which it searches
  std::shared_ptr<const Policy> policy;  // the charts, or a search on top of them
};
inline const StrategyParts& parts_of(const Strategy& strategy);
}  // namespace detail

/// A way to play whole hands, at any table and under any rules. It is a player that `simulate` can
/// seat. Copies share it, and any number of threads may use it.
class Strategy {  // NOLINT(*-special-member-functions): a move would leave one empty
 public:
  /// Of a search.
  static constexpr double kUsualAccuracy = 0.005;
  static constexpr int kUsualStreet = 6;

  /// Not for users, who get strategies from `train` and `load`.
  explicit Strategy(std::shared_ptr<const detail::ChartPolicy> charts);
  Strategy(const Strategy&) = default;
  Strategy& operator=(const Strategy&) = default;
  ~Strategy() = default;

  /// A legal action, mixed by the view's random number. Throws unless the view's seat is to act.
  Action operator()(const View& view) const;

  /// The chances to fold, to call and to raise. Throws unless the view's seat is to act.
  [[nodiscard]] std::array<float, 3> policy(const View& view) const;
  [[nodiscard]] std::array<float, 3> policy(const Snapshot& view) const;

  /// The same for all the down cards that the player to act could hold, from anyone's view.
  [[nodiscard]] ActionGrid grid(const View& view) const;
  [[nodiscard]] ActionGrid grid(const Snapshot& view) const;

  /// Plays the same until the pot is heads-up on `street` or later, and from then solves each
  /// street as it comes. `accuracy` is as in SolveOptions.
  [[nodiscard]] Strategy with_search(double accuracy = kUsualAccuracy,
                                     int street = kUsualStreet) const;

  /// The same strategy in this style, in place of any that it has. A search takes over from it.
  [[nodiscard]] Strategy with_style(const Style& style) const;
  [[nodiscard]] const Style& style() const;

  /// What at the view's decision is far from all that it was trained for, in words; or nothing.
  [[nodiscard]] std::string gaps_at(const Snapshot& view) const;

  /// The stream is binary. The saved form is the same in every language.
  void save(std::ostream& out) const;
  /// Reads the rest of the stream. A strategy that is cut short or altered is refused.
  static Strategy load(std::istream& in);

 private:
  friend const detail::StrategyParts& detail::parts_of(const Strategy& strategy);

  detail::StrategyParts parts_;
};

inline const detail::StrategyParts& detail::parts_of(const Strategy& strategy) {
  return strategy.parts_;
}

/// As for a built-in player. A search tells `progress` its iterations done and expected, and stops
/// if that throws.
Action decide(const Strategy& strategy, const Snapshot& view,
              std::optional<double> random = std::nullopt,
              const std::function<void(std::int64_t, std::int64_t)>& progress = {});

}  // namespace razz
