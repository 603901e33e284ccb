#pragma once

// The fields of Rules, listed once. The checks, JSON, Python, the command line and PHH all read
// this.
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "razz/rules.hpp"

namespace razz::detail {

struct RulesField {
  enum class Kind : std::uint8_t {
    stake,   // a multiple of `chip`, which every history states
    number,  // any other
    limit,   // a number, or none
    flag,
    choice
  };
  /// A flag is 0 or 1, and a choice its place among `choices`. Only a limit may be empty.
  using Value = std::optional<std::int64_t>;
  struct Bounds {
    std::int64_t least;
    std::int64_t most;
  };

  const char* name;
  Kind kind;
  Value (*get)(const Rules& rules);
  /// The value is within `bounds`.
  void (*put)(Rules& rules, Value value);
  /// These may depend on the fields listed before this one.
  Bounds (*bounds)(const Rules& rules);
  const char* about;
  std::span<const std::string_view> choices = {};
  /// The first version of the stored formats to hold it.
  int version = 1;

  /// Throws an Error that names the field, unless the value is within its bounds.
  void check(const Rules& rules, Value value) const;
  void set(Rules& rules, Value value) const;
};

/// In the order of the struct.
std::span<const RulesField> rules_fields();

/// Checked rules, from a value for each field. Those that are empty take their defaults.
Rules rules_with(std::span<const RulesField::Value> given);

}  // namespace razz::detail
