#include "agent/scheduler.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace razz::detail {
namespace {

constexpr std::size_t kStreetsOfBetting = 5;
constexpr std::size_t kMostInTheCache = 256;
constexpr std::size_t kFewestInRows = 3;

void check_legal(const Episode& episode, Action action) {
  const Betting& betting = episode.state().betting();
  if (!betting.legal_actions().has(action)) betting.check_legal(action);
}

}  // namespace

void fill_rows(const ChartKernel& kernel, std::span<Episode* const> episodes, DecisionRows& rows) {
  std::array<DecisionRecord, kMostInTheCache> records;  // NOLINT(*-member-init): counted
  rows.count = std::min(episodes.size(), records.size());
  int seats = 0;
  for (std::size_t row = 0; row < rows.count; ++row) {
    const Episode& episode = *episodes[row];
    episode.write(records[row]);
    rows.rolls[row] = episode.roll();
    seats = std::max(seats, episode.state().betting().players());
  }
  rows.seats = seats;
  kernel.transpose(records.data(), rows);
}

bool Scheduler::Batch::fill_rows(const ChartKernel& kernel, std::size_t first, DecisionRows& rows) {
  const Episode::Keeps keeps = episodes.front()->keeps();
  if (!keeps.record || (keeps.public_state && size() < kFewestInRows)) return false;
  detail::fill_rows(kernel, std::span(episodes).subspan(first), rows);
  return true;
}

void Scheduler::play(std::span<Episode> episodes, const Observer& observe) {
  waiting_.resize(lineup_->size() * kStreetsOfBetting);
  for (int player = 0; player < lineup_->size(); ++player) {
    const bool is_policy = (*lineup_)[player]->traits().input == Agent::Input::info_states;
    of_policies_ |= (is_policy ? std::uint64_t{1} : 0) << player * kStreetsOfBetting;
  }
  for (Episode& episode : episodes) play_until_batched(episode, observe);
  const bool is_large = episodes.size() > kMostInTheCache;
  while (not_empty_ != 0) {
    batch_.episodes.clear();
    std::swap(batch_.episodes, take_next());
    ask_batch();
    // Playing on may need the batch for an agent that is asked alone.
    std::swap(asked_, batch_.episodes);
    std::swap(answers_, batch_.actions);
    for (std::size_t i = 0; i < asked_.size(); ++i) {
      if (is_large && i + 1 < asked_.size()) asked_[i + 1]->prefetch(lineup_->keeps());
      if (observe) observe(*asked_[i], answers_[i]);
      asked_[i]->act(answers_[i]);
      play_until_batched(*asked_[i], observe);
    }
  }
}

// Policies go first, so that the batches of agents that are dearer to call grow large.
Scheduler::Queue& Scheduler::take_next() {
  const std::uint64_t first = not_empty_ & of_policies_;
  const std::uint64_t among = first != 0 ? first : not_empty_;
  int longest = std::countr_zero(among);
  for (std::uint64_t rest = among & (among - 1); rest != 0; rest &= rest - 1) {
    const int queue = std::countr_zero(rest);
    longest = waiting_[queue].size() > waiting_[longest].size() ? queue : longest;
  }
  not_empty_ &= ~(std::uint64_t{1} << longest);
  return waiting_[longest];
}

void Scheduler::play_until_batched(Episode& episode, const Observer& observe) {
  while (!episode.is_over()) {
    const int player = episode.player();
    const Agent& agent = *(*lineup_)[player];
    if (lineup_->is_batched(player)) {
      const bool by_street = agent.traits().input == Agent::Input::columns;
      const int street = by_street ? episode.state().betting().street() - 3 : 0;
      const std::size_t queue = lineup_->queue_of(player) * kStreetsOfBetting + street;
      waiting_[queue].push_back(&episode);
      not_empty_ |= std::uint64_t{1} << queue;
      return;
    }
    const Action action = ask_alone(episode, agent);
    if (observe) observe(episode, action);
    episode.act(action);
  }
}

void Scheduler::play_on(Episode& episode) {
  while (!episode.is_over()) {
    const Agent* const agent = (*lineup_)[episode.player()];
    if (agent == nullptr) return;
    episode.act(ask_alone(episode, *agent));
  }
}

std::span<const Action> Scheduler::ask(std::span<Episode> episodes) {
  batch_.episodes.clear();
  for (Episode& episode : episodes) batch_.episodes.push_back(&episode);
  ask_batch();
  return batch_.actions;
}

Action Scheduler::ask_alone(Episode& episode, const Agent& agent) {
  if (agent.traits().input != Agent::Input::views) return ask({&episode, 1}).front();
  try {
    const Action action = agent.act_on(episode.view());
    check_legal(episode, action);
    return action;
  } catch (const std::exception& cause) {
    on_error_(episode, cause);
    throw;
  }
}

void Scheduler::ask_batch() {
  try {
    (*lineup_)[batch_.episodes.front()->player()]->act(batch_);
    for (std::size_t& row = batch_.at_fault = 0; row < batch_.size(); ++row) {
      check_legal(*batch_.episodes[row], batch_.actions[row]);
    }
  } catch (const std::exception& cause) {
    on_error_(*batch_.episodes.at(batch_.at_fault), cause);
    throw;
  }
}

Scheduler::ErrorHandler error_handler_for(const Match& match) {
  return [&match](const Episode& episode, const std::exception& cause) {
    blame(match, episode.player(), episode.number, cause);
  };
}

}  // namespace razz::detail
