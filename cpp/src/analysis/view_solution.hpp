#pragma once

// A solution of the street that a view is on, between the ranges that its betting implies.
#include <functional>
#include <memory>

#include "razz/advice.hpp"
#include "subgame/solved.hpp"

namespace razz::detail {

/// As for `razz::solve`. `watch` is called now and then, and may throw to stop the work.
std::unique_ptr<const Problem> problem_at(const Snapshot& view, const AdviceOptions& table,
                                          SolveOptions options, const std::function<void()>& watch);

}  // namespace razz::detail
