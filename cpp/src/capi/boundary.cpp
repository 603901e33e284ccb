#include "capi/boundary.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <new>

#include "system/text.hpp"

namespace razz::capi {
namespace {

using detail::check_range;

// Of fixed size, so that reporting a failure cannot itself fail.
thread_local std::array<char, 1024> last_error{};
thread_local const char* last_code = "";

razz_status fail(razz_status status, const char* code, const char* why) noexcept {
  last_code = code;
  const std::size_t length = std::min(std::strlen(why), last_error.size() - 1);
  std::copy_n(why, length, last_error.begin());
  last_error[length] = '\0';
  return status;
}

template <class Enum>
Enum one_of_three(std::int32_t value, const char* name) {
  check_range(name, value, 0, 2);
  return static_cast<Enum>(value);
}

}  // namespace

razz_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return fail(failure.status(), failure.status() == RAZZ_STOPPED ? "stopped" : "too_small",
                failure.what());
  } catch (const PlayerError& error) {
    return fail(RAZZ_PLAYER_FAILED, name_of(error.code()), error.what());
  } catch (const IllegalAction& error) {
    return fail(RAZZ_ILLEGAL_ACTION, name_of(error.code()), error.what());
  } catch (const Error& error) {
    return fail(RAZZ_BAD_ARGUMENT, name_of(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return fail(RAZZ_OUT_OF_MEMORY, name_of(ErrorCode::out_of_memory), "out of memory");
  } catch (const std::exception& error) {
    return fail(RAZZ_SYSTEM_ERROR, "system_error", error.what());
  } catch (...) {
    return fail(RAZZ_SYSTEM_ERROR, "system_error", "a callback threw an exception");
  }
}

void refuse_null(const char* name) { throw Error(std::string(name) + " is null"); }

void refuse_size(const char* name, std::size_t size, std::size_t ours) {
  throw Error(std::string(name) + "->size is " + std::to_string(size) + ", not " +
              std::to_string(ours) + ": set it to sizeof the struct, and use a library as new as " +
              "the header");
}

bool flag(std::int32_t value, const char* name) {
  check_range(name, value, 0, 1);
  return value == 1;
}

std::optional<std::uint64_t> seed_if(std::int32_t seeded, std::uint64_t seed) {
  if (flag(seeded, "seeded")) return seed;
  if (seed != 0) throw Error("a seed is given, but seeded is 0");
  return std::nullopt;
}

std::string_view text_of(const char* text, const char* name) {
  constexpr std::size_t kEnough = 1 << 16;
  std::size_t length = 0;
  while (length < kEnough && given(text, name)[length] != '\0') ++length;
  return {text, length};
}

std::string_view text_or_none(const char* text) {
  return text == nullptr ? "" : text_of(text, "text");
}

void write_text(std::string_view text, char* buffer, std::size_t capacity, std::size_t* length) {
  if (capacity > 0) given(buffer, "text");
  *given(length, "length") = text.size();
  if (capacity <= text.size()) {
    throw Failure(RAZZ_TOO_SMALL, "the text needs " + std::to_string(text.size() + 1) + " bytes");
  }
  *std::ranges::copy(text, buffer).out = '\0';
}

std::function<void(std::int64_t, std::int64_t)> progress_from(razz_progress_fn report,
                                                              void* context) {
  if (report == nullptr) return {};
  return [report, context](std::int64_t done, std::int64_t total) {
    if (report(done, total, context) != 0) throw Failure(RAZZ_STOPPED, "the run was stopped");
  };
}

std::vector<double> prizes_from(std::span<const double> prizes) {
  while (!prizes.empty() && prizes.back() == 0) prizes = prizes.first(prizes.size() - 1);
  return {prizes.begin(), prizes.end()};
}

Rules rules_from(const razz_rules* rules) {
  const razz_rules in = read(rules, "rules");
  check_range("reserved", in.reserved, 0, 0);
  check_range("rake_cap", in.rake_cap, -1, std::numeric_limits<Chips>::max());
  check_range("passed_bring_in", in.passed_bring_in, 0, 1);
  const auto unless_zero = [](auto stated, auto otherwise) {
    return stated == 0 ? otherwise : stated;
  };
  const Chips chip = unless_zero(in.chip, Rules().chip);
  const Chips small_bet = unless_zero(in.small_bet, Rules().small_bet);
  check_range("small_bet", small_bet, 2, kMaxBet);
  const Rules usual{.small_bet = small_bet};
  return {.small_bet = small_bet,
          .big_bet = unless_zero(in.big_bet, usual.big_bet),
          .ante = in.ante,
          .bring_in = unless_zero(in.bring_in, usual.bring_in),
          .max_bets = unless_zero(in.max_bets, usual.max_bets),
          .uncapped_heads_up = flag(in.uncapped_heads_up, "uncapped_heads_up"),
          .tie_break = one_of_three<TieBreak>(in.tie_break, "tie_break"),
          .odd_chip = one_of_three<OddChip>(in.odd_chip, "odd_chip"),
          .deck_reserve = in.deck_reserve,
          .free_fold = flag(in.free_fold, "free_fold"),
          .rake_bps = in.rake_bps,
          .rake_cap = in.rake_cap < 0 ? std::nullopt : std::optional(in.rake_cap),
          .chip = chip,
          .passed_bring_in = static_cast<PassedBringIn>(in.passed_bring_in)};
}

razz_rules to_c(const Rules& rules) {
  return {.size = sizeof(razz_rules),
          .small_bet = rules.small_bet,
          .big_bet = rules.big_bet,
          .ante = rules.ante,
          .bring_in = rules.bring_in,
          .rake_cap = rules.rake_cap.value_or(-1),
          .rake_bps = rules.rake_bps,
          .max_bets = rules.max_bets,
          .uncapped_heads_up = rules.uncapped_heads_up ? 1 : 0,
          .tie_break = static_cast<std::int32_t>(rules.tie_break),
          .odd_chip = static_cast<std::int32_t>(rules.odd_chip),
          .deck_reserve = rules.deck_reserve,
          .free_fold = rules.free_fold ? 1 : 0,
          .chip = rules.chip,
          .passed_bring_in = static_cast<std::int64_t>(rules.passed_bring_in)};
}

void write_rules(const Rules& own, razz_rules* rules) {
  check_size(rules, "rules");
  razz_rules held = to_c(own);
  held.size = rules->size;
  if (rules_from(&held) != own) {
    throw Error("these rules have a field that the caller's razz_rules is too small to hold");
  }
  write(to_c(own), rules, "rules");
}

Dealing dealer_from(std::int32_t dealer) {
  check_range("dealer", dealer, RAZZ_DEAL_AUTO, RAZZ_DEAL_MANUAL);
  return static_cast<Dealing>(dealer);
}

Showdown showdown_from(std::int32_t showdown, Showdown by_default) {
  check_range("showdown", showdown, RAZZ_SHOWDOWN_DEFAULT, RAZZ_SHOWDOWN_CASH);
  return showdown == RAZZ_SHOWDOWN_DEFAULT ? by_default : static_cast<Showdown>(showdown - 1);
}

std::optional<Turn> turn_from(std::int64_t turn) {
  return turn == RAZZ_ANY_TURN ? std::nullopt : std::optional(turn);
}

Card card_from(std::int32_t card) {
  if (card != RAZZ_UNSEEN) check_range("a card", card, 0, kDeckSize - 1);
  return static_cast<Card>(card);
}

std::span<const Card> shown_from(const std::uint8_t* cards, std::size_t count) {
  if (count > 7) throw Error("count is more than a player's seven cards");
  return {count > 0 ? given(cards, "cards") : nullptr, count};
}

std::uint32_t bits_of(Seats seats) {
  std::uint32_t bits = 0;
  for (const int seat : seats) bits |= 1U << seat;
  return bits;
}

razz_wait to_c(const std::optional<Wait>& wait, Turn turn) {
  if (!wait) return {sizeof(razz_wait), turn, RAZZ_WAIT_NONE, RAZZ_NO_SEAT};
  return {sizeof(razz_wait), turn, static_cast<std::int32_t>(wait->kind) + 1, wait->seat};
}

razz_event to_c(const Event& event) {
  razz_event out{.size = sizeof out,
                 .amount = event.amount,
                 .kind = static_cast<std::int32_t>(event.kind),
                 .street = event.street,
                 .seat = event.seat,
                 .card_count = static_cast<std::int32_t>(event.cards.size())};
  for (std::size_t i = 0; i < std::size(out.cards); ++i) {
    out.cards[i] = i < event.cards.size() ? event.cards[i] : kUnseen;
  }
  return out;
}

razz_action_options to_c(const Options& options) {
  razz_action_options out{.size = sizeof out};
  for (const Option& option : options) {
    out.cost[out.count] = option.cost;
    out.action[out.count] = static_cast<std::int32_t>(option.action);
    out.verb[out.count] = static_cast<std::int32_t>(option.verb);
    out.all_in[out.count++] = option.all_in ? 1 : 0;
  }
  return out;
}

}  // namespace razz::capi

const char* razz_version() { return RAZZ_VERSION; }
const char* razz_last_error() { return razz::capi::last_error.data(); }
const char* razz_last_error_code() { return razz::capi::last_code; }
