#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace razz {

/// The kind of a failure, for a program to act on. Messages may be reworded, but these stay.
enum class ErrorCode : std::uint8_t {
  bad_argument,
  bad_save,       // what was saved, or a view's JSON, is damaged or from a later release
  out_of_memory,  // a solve would not fit
  player_failed,
  illegal_action,  // the rules do not allow this step
  stale_turn,      // the turn that was given is not the current one
  not_your_turn,
  not_in_hand,  // the seat was not dealt in, or is out
  no_hand,      // none has been started, or it is over
  hand_in_play,
  seat_taken,
  seat_empty,
  too_few_players,
};

/// Such as "stale_turn", as the other languages give it.
constexpr const char* name_of(ErrorCode code) {
  constexpr std::array kNames{"bad_argument",   "bad_save",     "out_of_memory", "player_failed",
                              "illegal_action", "stale_turn",   "not_your_turn", "not_in_hand",
                              "no_hand",        "hand_in_play", "seat_taken",    "seat_empty",
                              "too_few_players"};
  return kNames.at(static_cast<std::size_t>(code));
}

/// Bad input. Whatever throws it has left the game as it was.
class Error : public std::invalid_argument {
 public:
  explicit Error(const std::string& message, ErrorCode code = ErrorCode::bad_argument)
      : std::invalid_argument(message), code_(code) {}
  // So that each of the many places that throw need not make a string.
  explicit Error(const char* message, ErrorCode code = ErrorCode::bad_argument)
      : std::invalid_argument(message), code_(code) {}

  [[nodiscard]] ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// A step that the hand or the table does not allow now, such as an action out of turn.
class IllegalAction : public Error {
 public:
  explicit IllegalAction(const std::string& message, ErrorCode code = ErrorCode::illegal_action)
      : Error(message, code) {}
};

/// A player in a simulation threw, or chose an illegal action. The cause is nested in this.
class PlayerError : public Error {
 public:
  PlayerError(const std::string& message, int player, std::uint64_t seed, std::int64_t number)
      : Error(message, ErrorCode::player_failed), player_(player), seed_(seed), number_(number) {}

  [[nodiscard]] int player() const { return player_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  /// The hand's number in the run.
  [[nodiscard]] std::int64_t number() const { return number_; }

 private:
  int player_;
  std::uint64_t seed_;
  std::int64_t number_;
};

}  // namespace razz
