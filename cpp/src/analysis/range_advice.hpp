#pragma once

#include <cstdint>
#include <functional>

#include "razz/advice.hpp"

namespace razz::detail {

/// The options' progress is not used. `watch` is told (done, total) now and then, and at the end.
RangeAdvice advise_range(const Snapshot& view, const AdviceOptions& options,
                         const std::function<void(std::int64_t, std::int64_t)>& watch);

}  // namespace razz::detail
