#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "razz/any_player.hpp"
#include "razz/ranges.hpp"
#include "razz/solve.hpp"

namespace razz {

/// The view of the seat to act after a line such as "c f r". The hands are listed clockwise, each
/// with the cards that it got: "(A4)Q", "(xx)9". With no `stacks`, nobody can be all-in. Up to
/// sixth street the actor's own hole cards may be "xx", for `advise_range`.
Snapshot spot(const std::vector<std::string>& hands, std::string_view line = {},
              const Rules& rules = {}, const std::vector<Chips>& stacks = {});

struct AdviceOptions {
  /// How everyone plays, the viewer's later turns included: one for all, or one for each seat.
  std::vector<AnyPlayer> players = {};
  /// By seat: a read such as "8-8-!", in place of the range that its betting implies.
  std::map<int, std::string> ranges = {};
  std::int64_t samples = 0;                          // 0: 20,000, or fewer with slow players
  std::optional<std::uint64_t> seed = std::nullopt;  // with none, one below 2^53 is drawn
  int threads = 0;                                   // 0: every CPU that the process may use
  /// Called with (done, total) samples on the calling thread. It may throw to stop the work.
  std::function<void(std::int64_t, std::int64_t)> progress = {};
  /// A tournament's, from first place. Values are then in these, by `icm`, with the table taken as
  /// everyone who is left.
  std::vector<double> prizes = {};
};

enum class AdviceMethod : std::uint8_t { sampled, solved };

/// Each array has one entry an `Action`.
struct Advice {
  /// The chips that it gains over giving up now. None if it is illegal.
  std::array<std::optional<double>, 3> values{};
  std::array<std::optional<double>, 3> ci95{};  // the half-width of that value's 95% interval
  Action best = Action::call;
  std::array<bool, 3> close{};     // another action, whose value cannot be told from the best's
  std::array<double, 3> policy{};  // how the viewer's own player would mix
  /// By seat: the chance of each two hole cards. All are 0 for a seat that was not dealt in.
  std::vector<std::array<double, kHoles>> ranges;
  double equity = 0;  // against the live opponents' ranges
  AdviceMethod method = AdviceMethod::sampled;
  std::int64_t samples = 0;  // 0 if solved
  std::uint64_t seed = 0;

  friend bool operator==(const Advice&, const Advice&) = default;
};

/// Values each action of the view's seat, which is to act, from what it knows alone. A player's
/// failure is a PlayerError, whose player is the seat.
Advice advise(const Snapshot& view, const AdviceOptions& options);

/// The same for every two hole cards. Each grid is by those, and then by `Action`.
struct RangeAdvice {
  using Grid = std::array<std::array<float, 3>, kHoles>;

  Grid values{};  // NaN where the action is illegal, or the cards cannot be held
  Grid ci95{};    // likewise
  Grid policy{};  // NaN where the cards cannot be held
  std::array<std::optional<Action>, kHoles> best{};
  std::array<std::array<bool, 3>, kHoles> close{};
  AdviceMethod method = AdviceMethod::sampled;
  std::int64_t samples = 0;  // for each holding; 0 if solved
  std::uint64_t seed = 0;
};

/// For the seat that is to act, up to sixth street, from anyone's view: no down card in it is used.
/// The options' `samples` are for each holding, and by default 8% as many as `advise` takes.
RangeAdvice advise_range(const Snapshot& view, const AdviceOptions& options);

/// Solves the street that a view with two live players is on, from its start, or from where the pot
/// became heads-up if that is later. The first hand is the lower seat's. The view may be anyone's.
/// The ranges are as in `advise`, from the `table`'s players and reads, and the options have no
/// pot, dead cards, rules or stacks.
Solution solve(const Snapshot& view, const AdviceOptions& table, const SolveOptions& options = {});

}  // namespace razz
