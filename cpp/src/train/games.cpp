#include "train/games.hpp"

namespace razz::detail {
namespace {

template <class T>
std::size_t draw_from(const std::vector<T>& items, Stream& stream) {
  return draw_below(static_cast<std::uint32_t>(items.size()), stream);
}

}  // namespace

// It has its own deals: not those that a simulation with the run's seed would measure it on.
Games::Games(const TrainingConfig& config, int players)
    : config_(&config),
      players_(players),
      seed_(Stream::of_run(config.seed).of_hand(players - 1, Stream::Use::training).start()) {
  if (config.rules.size() == 1 && config.stacks.size() <= 1) only_ = drawn(0);
}

Stream Games::draws(std::int64_t deal) const {
  return Stream::of_run(~seed_).of_hand(deal, Stream::Use::training);
}

std::size_t Games::rules_of(std::int64_t deal) const {
  Stream stream = draws(deal);
  return draw_from(config_->rules, stream);
}

std::shared_ptr<const Match> Games::match_of(std::int64_t deal) const {
  return only_ ? only_ : drawn(deal);
}

std::shared_ptr<const Match> Games::drawn(std::int64_t deal) const {
  Stream stream = draws(deal);
  const Rules& rules = config_->rules[draw_from(config_->rules, stream)];
  std::vector<Chips> stacks = config_->stacks.empty()
                                  ? default_stacks(rules, players_)
                                  : config_->stacks[draw_from(config_->stacks, stream)];
  stacks.resize(players_, Chips{stacks.front()});
  return std::make_shared<Match>(players_, rules, std::move(stacks), seed_, true);
}

}  // namespace razz::detail
