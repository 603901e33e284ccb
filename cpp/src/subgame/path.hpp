#pragma once

// Where a line leads in a spot's game.
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "subgame/spot_game.hpp"

namespace razz::detail {

/// A decision on the way.
struct PathStep {
  cfr::NodePath path;
  int street = 0;
  const Round* round = nullptr;
  const cfr::Deal* deal = nullptr;
  const Labels* labels = nullptr;
  Action taken = Action::call;  // but for the last

  [[nodiscard]] const TreeNode& node() const { return round->nodes[path.nodes.back()]; }
};

PathStep first_step(const SpotGame& spot_game);
/// Goes on to the next street, if the round has ended. Returns false if that takes a deal not
/// given, or is past the game's depth.
bool deal_on(const Tree& tree, PathStep& step, int deal);

/// Two for each street after `street`, as far as any are given.
std::vector<UpCards> parse_up_cards(std::string_view text, int street);
std::string name_of(UpCards cards);

/// The place of these cards' deal among those that follow fifth street. Throws if they cannot come.
int deal_for(const SpotGame& spot_game, UpCards cards);
[[noreturn]] void refuse_up_cards(UpCards cards, int street);
/// Of a line that goes past `street` with too few.
[[noreturn]] void ask_for_up_cards(std::string_view line, int street);

/// Each decision that a line passes.
struct Walk {
  std::vector<PathStep> steps;
  /// Whether the last step is the decision that the line reaches. If not, the line goes on into a
  /// street that the game has no deal for, and `end` is where it left.
  bool is_whole = true;
  const TreeNode* end = nullptr;
};

/// The game begins after `done` of the line's actions. `deal` is sixth street's, or kNowhere.
/// Throws if the line is illegal, or ends the betting.
Walk walk(const SpotGame& spot_game, std::string_view line, int deal, std::size_t done = 0);
/// The same for the cards as a user gives them. It throws if an exact game needs them and has none.
Walk walk_with(const SpotGame& spot_game, std::string_view line, std::string_view cards);

}  // namespace razz::detail
