#pragma once

// The ends of a street's betting, valued by a network.
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "subgame/spot_game.hpp"
#include "value/network.hpp"

namespace razz::detail {

value::EquityTables equity_tables_of(const Spot& spot);
/// That the first player opens the next street.
double chance_to_open_next(const Spot& spot);

/// Why the built-in networks cannot value this tree's leaves, as a clause; or nothing if they can.
std::string gap_in_coverage(const Spot& spot, const Tree& tree);

/// A leaf is worth the holding's exact equity in the pot, and then what the network says that the
/// later betting gains. An all-in has no later betting, and so is exact.
class NetworkLeaves final : public cfr::LeafValues {
 public:
  /// Both must outlive it. With no network it takes the built-in one, when it first needs to.
  NetworkLeaves(const SpotGame& game, const value::ValueNetwork* network);

  /// In bytes, near enough.
  static std::uint64_t memory_for(const SpotGame& game);

  std::vector<float> update(int player, std::size_t leaf, const Both<std::vector<float>>& reach,
                            float discount) override;
  [[nodiscard]] std::vector<float> average(int player, std::size_t leaf,
                                           std::span<const float> reach) const override;
  /// Frees all that only `update` needs.
  void end_updates();

  /// By leaf and player: each holding's mean gain from the later betting, in chips.
  std::vector<Both<value::Row>> gains;

 private:
  struct Leaf {  // NOLINT(*-member-init): it has no default constructor
    const TreeNode* node;
    Both<value::ChipInputs> chips;
    Both<value::Row> reach{};    // its moving average
    Both<value::Row> latest{};   // gains
    Both<value::Row> weights{};  // of the mean gains
  };

  [[nodiscard]] value::Row by_holding(int player, std::span<const float> by_hand) const;
  [[nodiscard]] value::Row range_of(int player, const value::Row& reach) const;
  [[nodiscard]] std::vector<float> cfvalues(int player, const Leaf& leaf,
                                            const value::Showdown& showdown,
                                            const value::Row& gain) const;

  const SpotGame* game_;
  const value::ValueNetwork* network_;
  value::EquityTables tables_;
  std::vector<Leaf> leaves_;
  std::vector<Both<value::RangeInputs>> inputs_;  // by leaf
  std::vector<value::Row> scratch_;
};

/// Null unless the game is one street deep.
inline std::unique_ptr<NetworkLeaves> leaves_for(const SpotGame& game,
                                                 const value::ValueNetwork* network) {
  return game.depth == Depth::street ? std::make_unique<NetworkLeaves>(game, network) : nullptr;
}

}  // namespace razz::detail
