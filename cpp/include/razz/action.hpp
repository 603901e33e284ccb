#pragma once

#include <array>
#include <cstdint>

namespace razz {

/// `call` also checks and posts the bring-in. `raise` also bets and completes.
enum class Action : std::uint8_t { fold, call, raise };

/// One step of a hand's betting. A forfeit is listed as a fold, in or out of turn.
struct Decision {
  std::uint8_t street;
  std::uint8_t seat;
  Action action;

  friend bool operator==(const Decision&, const Decision&) = default;
};

/// What the player to act may do. It is empty when nobody is to act.
class LegalActions {
 public:
  constexpr LegalActions() = default;

  /// Whoever is to act may call.
  constexpr LegalActions(bool fold, bool raise)
      : bits_(unsigned{fold} | 2 | unsigned{raise} << 2) {}

  /// One bit an action, by its number.
  [[nodiscard]] constexpr unsigned bits() const { return bits_; }

  [[nodiscard]] constexpr bool has(Action action) const {
    return action <= Action::raise && (bits_ >> static_cast<unsigned>(action) & 1) != 0;
  }

  friend bool operator==(LegalActions, LegalActions) = default;

 private:
  unsigned bits_ = 0;
};

namespace detail {

/// The probability of each `Action`.
using ActionProbs = std::array<float, 3>;

[[noreturn]] void refuse_action(std::int64_t number);

/// Throws an IllegalAction unless the number is an action's.
inline Action action_numbered(std::int64_t number) {
  if (number < 0 || number > static_cast<int>(Action::raise)) refuse_action(number);
  return static_cast<Action>(number);
}

}  // namespace detail
}  // namespace razz
