#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace razz {

/// Bad input. Whatever throws it has left the game as it was.
class Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A step that the hand or the table does not allow now, such as an action out of turn.
class IllegalAction : public Error {
 public:
  using Error::Error;
};

/// A player in a simulation threw, or chose an illegal action. The cause is nested in this.
class PlayerError : public Error {
 public:
  PlayerError(const std::string& message, int player, std::uint64_t seed, std::int64_t number)
      : Error(message), player_(player), seed_(seed), number_(number) {}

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
