#pragma once

// Where C meets C++: arguments are checked on the way in, and exceptions stopped on the way out.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "agent/c_player.hpp"
#include "razz/error.hpp"
#include "razz/hand.hpp"
#include "razz/razz.h"

namespace razz::capi {

/// RAZZ_TOO_SMALL or RAZZ_STOPPED, which only C has.
class Failure : public std::runtime_error {
 public:
  Failure(razz_status status, const std::string& why) : std::runtime_error(why), status_(status) {}
  [[nodiscard]] razz_status status() const { return status_; }

 private:
  razz_status status_;
};

/// From a handler: keeps the exception's message, and gives its status.
razz_status status_of_exception() noexcept;

template <class Work>
razz_status guard(Work work) noexcept {
  try {
    work();
    return RAZZ_OK;
  } catch (...) {
    return status_of_exception();
  }
}

[[noreturn]] void refuse_null(const char* name);
[[noreturn]] void refuse_size(const char* name, std::size_t size, std::size_t ours);

template <class T>
T* given(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return pointer;
}

/// Throws unless the caller's size is one that the struct could have had, now or with fewer fields.
template <class Struct>
void check_size(const Struct* pointer, const char* name) {
  const std::size_t size = given(pointer, name)->size;
  if (size == 0 || size > sizeof(Struct) || size % alignof(Struct) != 0)
    refuse_size(name, size, sizeof(Struct));
}

/// A copy of the caller's struct, with zero in any field that its size does not cover.
template <class Struct>
Struct read(const Struct* pointer, const char* name) {
  check_size(pointer, name);
  Struct whole{};
  std::memcpy(&whole, pointer, pointer->size);
  return whole;
}

/// Writes as many fields as the caller's struct has.
template <class Struct>
void write(Struct whole, Struct* pointer, const char* name) {
  check_size(pointer, name);
  whole.size = pointer->size;
  std::memcpy(pointer, &whole, whole.size);
}

bool flag(std::int32_t value, const char* name);
std::optional<std::uint64_t> seed_if(std::int32_t seeded, std::uint64_t seed);
/// Reads no more of a C string than any parser would accept.
std::string_view text_of(const char* text, const char* name);
/// The same, with NULL for no text.
std::string_view text_or_none(const char* text);
void write_text(std::string_view text, char* buffer, std::size_t capacity, std::size_t* length);

/// Empty for NULL. It throws if `report` says to stop.
std::function<void(std::int64_t, std::int64_t)> progress_from(razz_progress_fn report,
                                                              void* context);

/// Up to the last that is not 0.
std::vector<double> prizes_from(std::span<const double> prizes);

Rules rules_from(const razz_rules* rules);
razz_rules to_c(const Rules& rules);
/// Throws if the caller's struct is too small to hold them.
void write_rules(const Rules& own, razz_rules* rules);

// What a hand and a table have in common.
Dealing dealer_from(std::int32_t dealer);
Showdown showdown_from(std::int32_t showdown, Showdown by_default);
std::optional<Turn> turn_from(std::int64_t turn);
Card card_from(std::int32_t card);
std::span<const Card> shown_from(const std::uint8_t* cards, std::size_t count);
std::uint32_t bits_of(Seats seats);
razz_wait to_c(const std::optional<Wait>& wait, Turn turn);
razz_event to_c(const Event& event);
razz_action_options to_c(const Options& options);

template <class Game>
razz_result result_of(const Game& game) {
  const auto payoffs = game.payoffs();
  razz_result out{.size = sizeof out, .is_over = payoffs.empty() ? 0 : 1};
  std::ranges::copy(payoffs, out.payoffs);
  for (const Pot& pot : game.pots()) {
    out.rake += pot.rake;
    out.pot_amounts[out.pot_count] = pot.amount;
    out.pot_rakes[out.pot_count] = pot.rake;
    out.pot_seats[out.pot_count] = bits_of(pot.seats);
    out.pot_winners[out.pot_count++] = bits_of(pot.winners);
  }
  for (const int seat : game.showdown_order()) out.showdown_order[out.showdown_count++] = seat;
  return out;
}

}  // namespace razz::capi
