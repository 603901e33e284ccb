#pragma once

// Arguments for the C interface, drawn from a fuzzer's input.
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "razz.h"
#include "require.hpp"

class Input {
 public:
  explicit Input(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool empty() const { return bytes_.empty(); }

  std::uint8_t byte() {
    if (empty()) return 0;
    const std::uint8_t first = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return first;
  }

  bool rarely() { return byte() >= 252; }

  template <class T>
  T number(T least, T most) {
    if (!rarely()) return static_cast<T>(least + byte() % (most - least + 1));
    using Limits = std::numeric_limits<T>;
    const std::array<T, 6> edges{Limits::min(), Limits::max(),   Limits::max() / 9'223'372,
                                 T{-1},         T(least - T{1}), T(most + T{1})};
    return edges[byte() % edges.size()];
  }
  std::int64_t chips(std::int64_t least, std::int64_t most) { return number(least, most); }

  template <class T>
  T* or_null(T* pointer) {
    return rarely() ? nullptr : pointer;
  }

  template <class Struct>
  Struct* sized(Struct& value) {
    value.size = rarely() ? byte() : sizeof value;
    return or_null(&value);
  }

  std::vector<std::uint8_t> cards(std::size_t count) {
    std::vector<std::uint8_t> cards(count);
    std::size_t next = byte();
    for (std::uint8_t& card : cards) {
      card = rarely() ? byte() : static_cast<std::uint8_t>((next += 5) % RAZZ_DECK_SIZE);
    }
    return cards;
  }

  std::string text(std::string usual) {
    while (byte() >= 224) usual.insert(byte() % (usual.size() + 1), 1, static_cast<char>(byte()));
    return usual;
  }

 private:
  std::span<const std::uint8_t> bytes_;
};

inline bool ok(razz_status status) {
  require(status >= RAZZ_OK && status <= RAZZ_STOPPED, "a status that no input should cause");
  if (status != RAZZ_OK) require_plain(razz_last_error());
  return status == RAZZ_OK;
}

inline razz_rules rules_from(Input& in) {
  razz_rules rules{};
  if (!ok(razz_default_rules(in.chips(2, 30), in.sized(rules))) || in.byte() < 128) return rules;
  rules.ante = in.chips(0, 9);
  rules.chip = in.chips(0, 2);
  rules.passed_bring_in = in.chips(0, 1);
  rules.rake_cap = in.chips(-1, 9);
  rules.rake_bps = in.number(0, 255);
  rules.max_bets = in.number(1, 100);
  for (auto* flag : {&rules.uncapped_heads_up, &rules.free_fold}) *flag = in.number(0, 1);
  for (auto* choice : {&rules.tie_break, &rules.odd_chip, &rules.deck_reserve}) {
    *choice = in.number(0, 2);
  }
  return rules;
}

template <class Game>
std::string saved_by(razz_status (*save)(const Game*, char*, size_t, size_t*), const Game* game) {
  std::size_t length = 0;
  if (game == nullptr) return {};
  require(save(game, nullptr, 0, &length) == RAZZ_TOO_SMALL, "no length");
  std::string text(length, ' ');
  require(ok(save(game, text.data(), length + 1, &length)), "cannot save");
  return text;
}
