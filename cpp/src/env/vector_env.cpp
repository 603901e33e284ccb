#include "env/vector_env.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <numeric>
#include <string>
#include <utility>

#include "agent/observation.hpp"
#include "sim/ledger.hpp"
#include "system/text.hpp"

namespace razz::detail {
using lanes::kTables;

VectorEnv::VectorEnv(int tables, const Match& match, Lineup lineup) : size_(tables) {
  check_range("tables", tables, 1, kMaxTables);
  if (Episode(match, 0, {}).is_over()) {
    throw Error("these stacks leave no decision: two players need chips after the ante");
  }
  // Whoever has chips then has a turn on third street, so no hand passes the caller by.
  bool decides = false;
  for (int seat = 0; seat < match.players(); ++seat) {
    decides = decides || (lineup[seat] == nullptr && match.anted(0).betting().stack(seat) > 0);
  }
  if (!decides) {
    throw Error(
        "this lineup leaves no decision: a seat that has chips after the ante must be None");
  }
  std::optional<lanes::Plan> plan = lanes::plan_for(match, lineup, tables);
  if (plan) fallback_rate_.emplace(*plan);
  game_ = std::make_shared<Game>(Game{match, std::move(lineup), std::move(plan)});
}

void VectorEnv::put_on_state(std::size_t table, Episode&& hand) {
  std::int32_t& place = places_[table];
  if (place == kInLanes && unused_.empty()) {
    place = static_cast<std::int32_t>(on_state_.size());
    on_state_.push_back(std::move(hand));
    return;
  }
  if (place == kInLanes) {
    place = unused_.back();
    unused_.pop_back();
  }
  on_state_[place] = std::move(hand);
}

void VectorEnv::next_hand(std::size_t table) {
  const std::int64_t number = numbers_[table] += static_cast<std::int64_t>(size_);
  if (fallback_rate_ && fallback_rate_->favours_lanes()) {
    if (places_[table] != kInLanes) unused_.push_back(std::exchange(places_[table], kInLanes));
    blocks_[table / kTables].seat(table % kTables, match(), number);
    return;
  }
  if (places_[table] != kInLanes) {
    on_state_[places_[table]].restart(match(), number);
    return;
  }
  if (game_->plan) blocks_[table / kTables].clear(table % kTables);
  put_on_state(table, Episode(match(), number, game_->lineup.keeps()));
}

void VectorEnv::play_on_state(std::size_t table, Step& step) {
  while (places_[table] != kInLanes) {
    Episode& hand = on_state_[places_[table]];
    step.scheduler.play_on(hand);
    if (!hand.is_over()) return;
    hand.payoffs(step.output->payoffs + table * match().players());
    step.output->done[table] = true;
    if (fallback_rate_ && !fallback_rate_->favours_lanes()) {
      fallback_rate_->add_from_state(1, hand.state().betting().all_in().empty() ? 0 : 1);
    }
    next_hand(table);
  }
}

// Until each round is over, or waits for the caller.
void VectorEnv::bet(lanes::TableBlock& block, lanes::SeatBatch& batch) const {
  block.bet();
  for (bool acted = game_->lineup.has(Agent::Input::info_states); std::exchange(acted, false);) {
    for (int seat = 0; seat < match().players(); ++seat) {
      const Agent* const agent = game_->lineup[seat];
      if (agent == nullptr || agent->traits().built_in || game_->lineup.takes_rows(seat)) continue;
      if (!batch.gather({&block, 1}, 0, seat)) continue;
      agent->act(batch);
      if (!batch.answer()) throw std::logic_error("a policy took an illegal action");
      acted = true;
    }
  }
}

void VectorEnv::play_in_lanes(std::size_t index, Step& step) {
  const Output& output = *step.output;
  lanes::TableBlock& block = blocks_[index];
  const lanes::Tables& tables = block.tables();
  const int players = match().players();
  for (;;) {
    bet(block, step.batch);
    for (int street = 3; street <= 7; ++street) block.end_round(street);

    const std::span<const std::uint16_t> over = block.find(tables.phase, lanes::kOver);
    for (const std::size_t lane : over) {
      const std::size_t table = index * kTables + lane;
      Chips* const payoffs = output.payoffs + table * players;
      Chips pot = 0;
      for (int seat = 0; seat < players; ++seat) {
        payoffs[seat] = -block.setup().ante - paid_before(tables, block.setup(), seat, lane);
        pot -= payoffs[seat];
      }
      payoffs[tables.winner.at[lane]] += winnings(match().rules(), tables, lane, pot);
      output.done[table] = true;
      next_hand(table);
      play_on_state(table, step);
    }
    const auto paid = std::ssize(over);
    const std::span<const std::uint16_t> handed_back = block.find(tables.phase, lanes::kHandedBack);
    for (const std::size_t lane : handed_back) {
      const std::size_t table = index * kTables + lane;
      put_on_state(table,
                   lanes::resume(match(), numbers_[table], block, lane, game_->lineup.keeps()));
      block.clear(lane);
      play_on_state(table, step);
    }
    if (fallback_rate_)
      fallback_rate_->add_from_lanes(paid + std::ssize(handed_back), std::ssize(handed_back));
    if (block.find(tables.phase, lanes::kDealing).empty()) break;
    for (int street = 3; street <= 7; ++street) block.deal(street);
  }
  block.describe();
}

void VectorEnv::report_from_lanes(std::size_t table, const Output& output) {
  const lanes::TableBlock& block = blocks_[table / kTables];
  float* const observation = output.observation + table * observation_size(block.setup().players);
  const int actor = std::countr_zero(block.tables().actor.at[table % kTables]);
  assert(actor < block.setup().players);
  lanes::observe(block, table % kTables, actor, observation, output.legal + table * 3);
  output.actor[table] = actor;
  legal_[table] = block.tables().legal.at[table % kTables];
}

void VectorEnv::report_from_state(std::size_t table, const Output& output) {
  Episode& hand = on_state_[places_[table]];
  const InfoState info = hand.info_state();
  observe(info, hand.actor(), hand.roll(),
          output.observation + table * observation_size(match().players()),
          output.legal + table * 3);
  output.actor[table] = hand.actor();
  legal_[table] = static_cast<std::uint8_t>(info.public_state->legal.bits());
}

void VectorEnv::prefetch(std::size_t table) const {
  if (table < size_ && places_[table] != kInLanes)
    on_state_[places_[table]].prefetch(game_->lineup.keeps());
}

// `work(table)` moves a table on. Each is reported while it is still in the cache.
template <class Work>
void VectorEnv::advance(const Output& output, const Work& work) {
  // With room made first, only a compiled player or a search can fail half-way.
  on_state_.reserve(size_);
  unused_.reserve(size_);
  std::optional<VectorEnv> before;
  if (game_->lineup.reads_decisions()) before.emplace(*this);
  Step step{
      &output, {game_->lineup, error_handler_for(match())}, lanes::SeatBatch(match().rules())};
  try {
    if (numbers_.empty()) lay_out();
    for (std::size_t begin = 0; begin < size_; begin += kTables) {
      const std::size_t end = std::min(size_, begin + kTables);
      std::fill(output.done + begin, output.done + end, false);
      std::fill(output.payoffs + begin * match().players(),
                output.payoffs + end * match().players(), 0);
      std::array<std::uint16_t, kTables> in_lanes;  // NOLINT(*-member-init): counted
      std::size_t count = 0;
      for (std::size_t table = begin; table < end; ++table) {
        prefetch(table + 1);
        work(table);
        if (places_[table] != kInLanes) play_on_state(table, step);
        if (places_[table] != kInLanes) {
          report_from_state(table, output);
        } else {
          in_lanes[count++] = static_cast<std::uint16_t>(table - begin);
        }
      }
      if (count == 0) continue;
      play_in_lanes(begin / kTables, step);
      for (const std::size_t lane : std::span(in_lanes).first(count)) {
        places_[begin + lane] == kInLanes ? report_from_lanes(begin + lane, output)
                                          : report_from_state(begin + lane, output);
      }
    }
  } catch (const std::exception&) {
    if (before) *this = std::move(*before);
    throw;
  }
}

void VectorEnv::lay_out() {
  std::vector<lanes::TableBlock> blocks;
  for (std::size_t begin = 0; game_->plan && begin < size_; begin += kTables) {
    blocks.emplace_back(*game_->plan)
        .open_mixed(game_->plan->setups.front(), std::min(kTables, size_ - begin));
  }
  blocks_ = std::move(blocks);
  places_.assign(size_, kInLanes);
  legal_.resize(size_);
  numbers_.resize(size_);
  std::iota(numbers_.begin(), numbers_.end(), -static_cast<std::int64_t>(size_));
}

void VectorEnv::reset(const Output& output) {
  advance(output, [this](std::size_t table) { next_hand(table); });
}

void VectorEnv::refuse(std::size_t table, std::int64_t action) const {
  const Episode hand =
      places_[table] == kInLanes
          ? lanes::resume(match(), numbers_[table], blocks_[table / kTables], table % kTables)
          : on_state_[places_[table]];
  try {
    hand.state().betting().check_legal(action_numbered(action));
  } catch (const IllegalAction& error) {
    throw IllegalAction("table " + std::to_string(table) + ": " + error.what(), error.code());
  }
  throw std::logic_error("the lanes refused a legal action");
}

void VectorEnv::step(std::span<const std::int64_t> actions, const Output& output) {
  if (numbers_.empty()) throw Error("call reset before the first step");
  for (std::size_t table = 0; table < size_; ++table) {
    const auto action = static_cast<std::uint64_t>(actions[table]);
    if (action > 2 || (legal_[table] >> action & 1) == 0) refuse(table, actions[table]);
  }
  advance(output, [&](std::size_t table) {
    const auto action = static_cast<Action>(actions[table]);
    if (places_[table] == kInLanes) {
      blocks_[table / kTables].answer(table % kTables, action);
    } else {
      on_state_[places_[table]].act(action);
    }
  });
}

}  // namespace razz::detail
