#include "solve/solver.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <new>
#include <string>

#include "razz/error.hpp"

namespace razz::detail::cfr {
namespace {

using Mode = Pass::Mode;

double largest_pot(const Tree& tree) {
  Chips largest = 1;
  for (const Round& round : tree.rounds) {
    for (const TreeNode& node : round.nodes) largest = std::max(largest, node.pot);
  }
  return static_cast<double>(largest);
}

// Follows a path through the batches. `step(deal, batch)` is called at each street's end.
template <class AnyBatch, class Step>
std::pair<AnyBatch*, Place> follow(AnyBatch* batch, const Deal* deal, const Path& path, Step step) {
  Place place{0, path.nodes.front()};
  for (std::size_t street = 0; street < path.deals.size(); ++street) {
    const std::uint32_t exit = batch->exit(place);
    deal = &deal->next[path.deals[street]];
    batch = &batch->next[deal->opener][exit / kLanes];
    place = {static_cast<int>(exit % kLanes), path.nodes[street + 1]};
    step(deal, batch);
  }
  return {batch, place};
}

std::pair<Sheet*, Place> locate(Sheet* sheet, const Path& path) {
  const auto step = [&sheet](const Deal* deal, const Batch* batch) {
    sheet = &*std::ranges::find_if(sheet->next, [&](const Sheet& next) {
      return next.batch == batch && next.stage->deal == deal;
    });
  };
  const Place place = follow(sheet->batch, sheet->stage->deal, path, step).second;
  return {sheet, place};
}

Batch batch_for(const Game& game, std::span<const Lock> locks) {
  Batch first = Batch::first_of(game);
  for (const Lock& lock : locks) {
    const auto [batch, place] = follow(&first, &game.deal, lock.path, [](auto, auto) {});
    batch->make_lockable(place);
  }
  return first;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the streets
void write_scripts(Batch& batch, double unit) {
  for (const int player : {0, 1}) batch.scripts[player] = batch.script_for(player, unit);
  for (std::vector<Batch>& batches : batch.next) {
    for (Batch& next : batches) write_scripts(next, unit);
  }
}

[[noreturn]] void refuse_size(const Size& size, std::uint64_t bytes, const std::string& limit) {
  throw Error("this spot has " + std::to_string(size.decisions) + " decisions and needs " +
              bytes_in_words(bytes) + " of memory, but " + limit +
              ": lower the cap on bets, narrow the ranges, or solve a later street");
}

}  // namespace

Size size_of(const Game& game, std::span<const Lock> locks) {
  return size_of(game.deal, batch_for(game, locks));
}

std::uint64_t memory_for(const Size& size, Precision precision) {
  return 2 * size.numbers * width_of(precision) + size.other_bytes;
}

Solver::Solver(const Game& game, std::span<const Lock> locks, Precision precision, bool learns)
    : game_(&game),
      precision_(precision),
      unit_(largest_pot(game.tree)),
      batch_(batch_for(game, locks)) {
  const Size size = size_of(game.deal, batch_);
  const std::uint64_t table = size.numbers * width_of(precision);
  const std::uint64_t bytes = memory_for(size, precision) - (learns ? 0 : table);
  // Asking the system takes as long as a small spot does.
  if (constexpr std::uint64_t kSmall = 16 << 20; bytes > kSmall) {
    const std::uint64_t all = usable_memory();
    if (bytes > all / 4 * 3) {
      refuse_size(size, bytes,
                  "may take only three quarters of the " + bytes_in_words(all) + " here");
    }
  }
  try {
    averages_ = Zeros(table);
    if (learns) regrets_ = Zeros(table);
    write_scripts(batch_, unit_);
    std::size_t used = 0;
    stage_ = std::make_unique<Stage>(game.deal, game.chances);
    sheet_ = std::make_unique<Sheet>(*stage_, batch_, used);
  } catch (const std::bad_alloc&) {
    refuse_size(size, bytes, "the system would not give that much");
  }
  scratch_ = std::make_unique<Scratch>(sheet_->scratch);
  for (const Lock& each : locks) lock(each);
  fits_ = stage_->removal.fit(game.chances);
}

void Solver::lock(const Lock& lock) {
  const auto [sheet, place] = locate(sheet_.get(), lock.path);
  const TreeNode& node = sheet->batch->node(place);
  for (std::size_t hand = 0; hand < sheet->stage->hands(node.actor); ++hand) {
    const Mix mix = lock.mix_of(hand);
    Lanes* row =
        &sheet->locks[node.actor][sheet->lock_of(node.actor, hand, sheet->batch->locks.at(place))];
    for (int action = 0; action < 3; ++action) {
      if (node.next[action] != kNowhere) (row++)->lane[hand % kLanes] = mix[action];
    }
    row->lane[hand % kLanes] = mix == Mix{} ? 1 : 0;
  }
}

Walk Solver::walk(int player, Pass pass) const {
  pass.is_short = precision_ == Precision::half;
  // Only learning touches the regrets, which may be gone.
  const Zeros& regrets = pass.mode == Mode::learn ? regrets_ : averages_;
  return {player, pass, regrets.data(), averages_.data(), scratch_.get()};
}

double Solver::walk_all(int player, Pass pass, const Workers& workers) const {
  const std::vector<Lanes> results = walk(player, pass)
                                         .from(*sheet_, batch_.scripts[player], {0, batch_.exits},
                                               game_->chances[1 - player], workers);
  double sum = 0;
  for (std::size_t hand = 0; hand < stage_->hands(player); ++hand) {
    sum += game_->chances[player][hand] * results[hand].lane[0];
  }
  return sum * unit_ / fits_;
}

// Only operations that every CPU rounds alike: `pow` is not one.
void Solver::learn(std::int64_t step, const Workers& workers) {
  const auto before = static_cast<double>(step - 1);
  const double grown = before * std::sqrt(before);
  const double ratio = before / (before + 1);
  const double cube = ratio * ratio * ratio;
  const Pass pass{.mode = Mode::learn,
                  .regret_kept = static_cast<float>(grown / (grown + 1.5)),
                  .average_kept = static_cast<float>(cube * cube)};
  for (const int player : {0, 1}) (void)walk_all(player, pass, workers);
}

void Solver::play_at(const Path& path, std::span<const Mix> mixes) {
  const auto [sheet, place] = locate(sheet_.get(), path);
  const TreeNode& node = sheet->batch->node(place);
  for (std::uint32_t action = 0, row = sheet->batch->row(place); action < 3; ++action) {
    if (node.next[action] == kNowhere) continue;
    for (std::size_t hand = 0; hand < mixes.size(); ++hand) {
      const std::size_t at = sheet->place_of(node.actor, hand, row);
      const float chance = std::max(mixes[hand][action], kLeast);
      if (precision_ == Precision::full) {
        reinterpret_cast<float*>(averages())[at] = chance;
        continue;
      }
      const std::uint32_t rounded = std::bit_cast<std::uint32_t>(chance) + (1U << kShortShift >> 1);
      reinterpret_cast<std::uint16_t*>(averages())[at] =
          static_cast<std::uint16_t>((rounded - kShortBase) >> kShortShift);
    }
    ++row;
  }
}

double Solver::value(int player, const Workers& workers) const {
  return walk_all(player, {Mode::follow}, workers);
}

double Solver::best_value(int player, const Workers& workers) const {
  return walk_all(player, {Mode::respond}, workers);
}

std::vector<Mix> Solver::strategy_at(const Path& path) const {
  const auto [sheet, place] = locate(sheet_.get(), path);
  const TreeNode& node = sheet->batch->node(place);
  const auto lock = sheet->batch->locks.find(place);
  const auto number = [this](std::size_t at) {
    if (precision_ == Precision::full) {
      return std::max(reinterpret_cast<const float*>(averages())[at], kLeast);
    }
    const std::uint32_t code = reinterpret_cast<const std::uint16_t*>(averages())[at];
    return std::bit_cast<float>((code << kShortShift) + kShortBase);
  };

  std::vector<Mix> mixes(sheet->stage->hands(node.actor));
  for (std::size_t hand = 0; hand < mixes.size(); ++hand) {
    const Lanes* locked = nullptr;
    if (lock != sheet->batch->locks.end()) {
      locked = &sheet->locks[node.actor][sheet->lock_of(node.actor, hand, lock->second)];
      if (locked[node.actions()].lane[hand % kLanes] != 0) locked = nullptr;
    }
    Mix& mix = mixes[hand];
    for (int action = 0, row = 0; action < 3; ++action) {
      if (node.next[action] == kNowhere) continue;
      mix[action] = locked != nullptr
                        ? locked[row].lane[hand % kLanes]
                        : number(sheet->place_of(node.actor, hand, sheet->batch->row(place) + row));
      ++row;
    }
    const float total = locked != nullptr ? 1 : mix[0] + mix[1] + mix[2];
    for (float& chance : mix) chance /= total;
  }
  return mixes;
}

std::vector<std::array<double, 3>> Solver::values_at(const Path& path,
                                                     std::span<const double> chances,
                                                     const Workers& workers) const {
  const auto [sheet, place] = locate(sheet_.get(), path);
  const Batch& batch = *sheet->batch;
  const int actor = batch.node(place).actor;
  // The last node below a decision is an exit, reached by raising and then calling.
  Place last = place;
  while (batch.node(last).kind == TreeNode::Kind::decision) {
    last.node = std::ranges::max(batch.node(last).next);
  }

  const std::vector<Lanes> results =
      walk(actor, {Mode::follow})
          .from(*sheet, batch.script_for(actor, unit_, place),
                {batch.exit(place), batch.exit(last) + 1}, chances, workers);
  std::vector<std::array<double, 3>> values(sheet->stage->hands(actor));
  for (std::size_t hand = 0; hand < values.size(); ++hand) {
    for (int action = 0; action < 3; ++action) {
      values[hand][action] = results[hand].lane[action] * unit_;
    }
  }
  return values;
}

const Removal& Solver::removal_at(const Path& path) const {
  return locate(sheet_.get(), path).first->stage->removal;
}

}  // namespace razz::detail::cfr
