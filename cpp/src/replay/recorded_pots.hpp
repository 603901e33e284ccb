#pragma once

#include <optional>
#include <span>

#include "replay/record.hpp"

namespace razz::detail {

/// The engine's pots, with the rake and the odd chips that give each seat what a record says it
/// collected; or nothing, if no rake or odd chips would. An unstated amount fits anything.
/// Odd chips are worth 1, or else any smallest chip that the stakes allow, and go one each or all
/// to one winner.
std::optional<Pots> fit_pots(const Pots& pots, const BySeat<std::optional<Chips>>& collected,
                             const Record& record, std::span<const Event> events);

}  // namespace razz::detail
