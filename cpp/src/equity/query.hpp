#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "razz/card.hpp"
#include "razz/equity.hpp"
#include "razz/seats.hpp"

namespace razz::detail {

/// The weight of each deal of two hole cards, by their low ranks in either order.
using HoleMatrix = std::array<std::array<double, kRanks>, kRanks>;

/// One player's cards in dealing order: ids, ranks with kNoSuit, and kUnseen. With a range, the
/// first two are unseen.
struct HandSpec {
  Holding cards;
  std::shared_ptr<const HoleMatrix> range;
};

/// The cards of an equity question. Any of them may have kNoSuit set.
struct EquityQuery {
  std::vector<HandSpec> hands;
  Cards dead;
  Cards community;                 // none or one
  bool community_to_come = false;  // known to be, although the dead cards do not show it
};

inline constexpr std::array<std::string_view, 3> kMethodNames{"auto", "exact", "sample"};

struct EquitySettings {
  EquityMethod method = EquityMethod::automatic;
  std::optional<std::int64_t> samples;
  std::uint64_t seed = 0;
  int threads = 0;
  /// As in EquityOptions.
  std::function<void(std::int64_t, std::int64_t)> progress;
};

/// Each by player.
struct Equity {
  BySeat<double> equity{};
  BySeat<double> win{};
  BySeat<double> tie{};
  BySeat<double> standard_error{};
  std::int64_t samples = 0;  // 0 if exact
};

Equity equity(const EquityQuery& query, const EquitySettings& options);

/// The first player's equity in each of several cases, all found by one method.
struct EquityByCase {
  struct Case {
    double equity = 0;
    double standard_error = 0;
  };

  std::vector<std::optional<Case>> cases;  // none for a case that cannot come
  std::vector<double> chances;             // of each case, for a next card
  std::int64_t samples = 0;                // for each case; 0 if exact
};

/// By the low rank of the first player's next card.
EquityByCase equity_by_next_card(const EquityQuery& query, const EquitySettings& options);

/// By the first player's hole cards, which are unseen in the question: AA, A2, ... AK, 22, ... KK.
EquityByCase equity_by_hole_cards(const EquityQuery& query, const EquitySettings& options);

}  // namespace razz::detail
