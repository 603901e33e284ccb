#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "razz/action.hpp"
#include "razz/ranges.hpp"
#include "razz/rules.hpp"

namespace razz {

/// A number to fold, to call and to raise, for each two hole cards in the order of `kHoles`. On
/// seventh street each of those has 13 rows, by the last card's rank from ace to king.
using ActionGrid = std::vector<std::array<float, 3>>;

/// Fixes how the actor plays at a line. A row of NaN stays free.
struct SolveLock {
  std::string line;
  ActionGrid grid;
  std::string cards = {};  // of sixth street, from fifth; with none, it holds for them all
};

/// `exact` solves the rest of the hand, from fifth street on. `network` solves one street's
/// betting, up to fifth, and estimates what its endings are worth. `automatic` is exact where it
/// can be.
enum class SolveMethod : std::uint8_t { automatic, exact, network };

struct SolveOptions {
  Chips pot = 0;  // what is in already
  std::string dead = {};
  Rules rules = {};
  std::optional<std::array<Chips, 2>> stacks = std::nullopt;  // what is behind; by default, enough
  double accuracy = 0.001;                                    // as a part of the pot
  std::vector<SolveLock> locks = {};
  int threads = 0;  // 0: every CPU that the process may use
  /// Called on the calling thread with the iterations done and those expected in all. It may throw
  /// to stop the work.
  std::function<void(std::int64_t, std::int64_t)> progress = {};
  SolveMethod method = SolveMethod::automatic;
};

/// One decision of a Solution. Cards that cannot be held have NaN in the grids, and no weight.
struct SolutionNode {
  int actor = 0;
  int street = 0;
  Chips pot = 0;
  LegalActions legal_actions;
  ActionGrid strategy;
  ActionGrid action_values;                   // in chips from here on; NaN where illegal
  std::array<std::vector<double>, 2> ranges;  // each hand's weights on getting here, by row
};

namespace detail {
class Solved;
}

/// Both players' strategies in a spot. Copies share them, and any number of threads may read.
class Solution {  // NOLINT(*-special-member-functions): a move would leave one empty
 public:
  explicit Solution(std::shared_ptr<const detail::Solved> solved) : solved_(std::move(solved)) {}
  Solution(const Solution&) = default;
  Solution& operator=(const Solution&) = default;
  ~Solution() = default;

  /// The chips that each hand expects to win, less what it has yet to put in.
  [[nodiscard]] std::array<double, 2> values() const;
  /// Exact or network.
  [[nodiscard]] SolveMethod method() const;
  /// If it is of a view: the line from its start to the view's decision.
  [[nodiscard]] std::string line() const;
  /// The mean of what the two exact best responses gain, in chips. It is NaN for a network's.
  [[nodiscard]] double exploitability() const;
  [[nodiscard]] std::int64_t iterations() const;
  /// False if rake or rounding stopped it short of the accuracy that was asked for.
  [[nodiscard]] bool converged() const;

  /// The decision after a line, such as "r c / c". `cards` are the up-cards that the line goes
  /// past: each street's two, the first hand's first. A network's solution solves those streets
  /// now.
  [[nodiscard]] SolutionNode at(std::string_view line = {}, std::string_view cards = {}) const;

  /// The stream is binary. The saved form is the same in every language.
  void save(std::ostream& out) const;
  /// Reads the rest of the stream. A solution that is cut short or altered is refused.
  static Solution load(std::istream& in);

 private:
  std::shared_ptr<const detail::Solved> solved_;
};

/// Solves a hand between two players, from the start of a street's betting. Each hand is written as
/// for `equity`, as in "(8-8-!)5 K 7 2".
Solution solve(const std::vector<std::string>& hands, const SolveOptions& options);

struct TreeSize {
  std::int64_t decisions = 0;  // for every way that the up-cards can come
  std::int64_t memory = 0;     // in bytes, while solving
};

/// What `solve` would take, found without allocating it.
TreeSize tree_size(const std::vector<std::string>& hands, const SolveOptions& options);

}  // namespace razz
