#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "razz/advice.hpp"

namespace razz::detail {

struct SpotWithReads {
  Snapshot view;
  std::map<int, std::string> ranges;  // as in AdviceOptions
};

/// As `spot`, but what is written of an opponent's hole cards is taken as a read. If it
/// `is_to_solve`, so is a range for the actor, whose down cards need never be named.
SpotWithReads spot_with_reads(const std::vector<std::string>& hands, std::string_view line,
                              const Rules& rules, const std::vector<Chips>& stacks,
                              bool is_to_solve = false);

}  // namespace razz::detail
