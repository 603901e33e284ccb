#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <utility>

#include "razz/players.hpp"
#include "razz/strategy.hpp"

namespace razz {

class AnyPlayer;

namespace detail {
class Agent;
inline const std::shared_ptr<const Agent>& agent_of(const AnyPlayer& player);
}  // namespace detail

/// A `Player`, a `Strategy`, or anything that can be called as `Action(const View&)`. Unless
/// `threads` is 1, a function is called from several threads at once. Copies share the player.
class AnyPlayer {  // NOLINT(*-special-member-functions): a move would leave one empty
 public:
  using Function = std::function<Action(const View&)>;

  // NOLINTBEGIN(*-explicit-constructor): each of these is a player
  AnyPlayer(Player player);
  AnyPlayer(const Strategy& strategy);
  template <class Callable>
    requires(!std::same_as<Callable, AnyPlayer> && !std::same_as<Callable, Strategy> &&
             std::constructible_from<Function, Callable>)
  AnyPlayer(Callable function) : agent_(calling(Function(std::move(function)))) {}
  // NOLINTEND(*-explicit-constructor)

  // Not for users.
  explicit AnyPlayer(std::shared_ptr<const detail::Policy> policy);
  explicit AnyPlayer(std::shared_ptr<const detail::Agent> agent) : agent_(std::move(agent)) {}

  AnyPlayer(const AnyPlayer&) = default;
  AnyPlayer& operator=(const AnyPlayer&) = default;
  ~AnyPlayer() = default;

 private:
  friend const std::shared_ptr<const detail::Agent>& detail::agent_of(const AnyPlayer& player);

  static std::shared_ptr<const detail::Agent> calling(Function function);

  std::shared_ptr<const detail::Agent> agent_;
};

inline const std::shared_ptr<const detail::Agent>& detail::agent_of(const AnyPlayer& player) {
  return player.agent_;
}

}  // namespace razz
