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
/// given.
bool deal_on(const Tree& tree, PathStep& step, int deal);

/// Nothing for no cards.
std::optional<SixthCards> parse_sixth_cards(std::string_view text);
std::string name_of(SixthCards cards);

/// The place of these cards' deal among those that follow fifth street. Throws if they cannot come.
int deal_for(const SpotGame& spot_game, SixthCards cards);

/// Each decision that the line passes, and then the one that it reaches. It is empty if the line
/// goes past fifth street and `deal` is kNowhere. Throws if the line is illegal, or ends the
/// betting.
std::vector<PathStep> steps_along(const SpotGame& spot_game, std::string_view line, int deal);
/// The same for the cards as a user gives them. It throws if they are needed and missing.
std::vector<PathStep> steps_for(const SpotGame& spot_game, std::string_view line,
                                std::string_view cards);

}  // namespace razz::detail
