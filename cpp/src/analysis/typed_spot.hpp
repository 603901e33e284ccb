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

/// As `spot`, but what is written of an opponent's hole cards is taken as a read. So is a
/// range for the actor, if it `may_be_a_range`.
SpotWithReads spot_with_reads(const std::vector<std::string>& hands, std::string_view line,
                              const Rules& rules, const std::vector<Chips>& stacks, bool may_be_a_range = false);

}  // namespace razz::detail
