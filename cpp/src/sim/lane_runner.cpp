#include "sim/lane_runner.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/built_in_run.hpp"

namespace razz::detail {

using lanes::kTables;

LaneRunner::LaneRunner(const Match& match, const Run& run, const lanes::Plan& plan,
                       const Lineup& lineup)
    : match_(&match),
      run_(&run),
      plan_(&plan),
      lineup_(&lineup),
      ledger_(match, run, plan),
      batch_(match.rules(),
             [this](std::size_t block, std::size_t table, Episode::Keeps keeps) {
               block += first_asked_;
               return lanes::resume(*match_, hand_at(block, table), blocks_[block], table, keeps);
             }),
      scheduler_(lineup, error_handler_for(match)) {}

std::int64_t LaneRunner::play(std::int64_t first_deal, std::size_t deals, Totals& totals) {
  first_deal_ = first_deal;
  blocks_in_use_ = (deals + kTables - 1) / kTables;
  while (blocks_.size() < blocks_in_use_) blocks_.emplace_back(*plan_);
  ledger_.open(first_deal, deals);
  std::int64_t handed_back = 0;
  for (shift_ = 0; shift_ < match_->hands_per_deal(); ++shift_) handed_back += play_shift(deals);
  if (!handed_back_.empty()) finish_on_state();
  ledger_.close(totals);
  return handed_back;
}

std::int64_t LaneRunner::play_shift(std::size_t deals) {
  // A block does all that it can at each visit, while its rows are in the cache.
  const auto begin_street = [](lanes::TableBlock& block, int street) {
    if (block.is_empty()) return;
    block.deal(street);
    block.bet();
  };
  for (std::size_t i = 0; i < blocks_in_use_; ++i) {
    blocks_[i].open(plan_->setups[shift_], std::min(kTables, deals - i * kTables));
    blocks_[i].seat_all(*match_, first_deal_ + static_cast<std::int64_t>(i * kTables));
    begin_street(blocks_[i], 3);
    ledger_.read_keys(blocks_[i], i * kTables, shift_);
  }
  std::int64_t handed_back = 0;
  for (int street = 3; street <= 7; ++street) {
    while (plan_->setups[shift_].has_external && ask_agents(street)) {
    }
    for (std::size_t i = 0; i < blocks_in_use_; ++i) {
      lanes::TableBlock& block = blocks_[i];
      if (block.is_empty()) continue;
      block.end_round(street);
      const std::size_t paid = ledger_.pay(block, i * kTables, shift_);
      const std::span<const std::uint16_t> left =
          block.find(block.tables().phase, lanes::kHandedBack);
      for (const std::size_t table : left) fall_back(i, table);
      handed_back += std::ssize(left);
      block.move_on(street + 1, paid + left.size());
      begin_street(block, street + 1);
    }
  }
  return handed_back;
}

std::int64_t LaneRunner::hand_at(std::size_t block, std::size_t table) const {
  const auto deal = static_cast<std::int64_t>(block * kTables + blocks_[block].deal_at(table));
  return (first_deal_ + deal) * match_->hands_per_deal() + shift_;
}

// Once round the table. Returns false if nobody was to act.
bool LaneRunner::ask_agents(int street) {
  bool asked = false;
  for (int seat = 0; seat < match_->players(); ++seat) {
    const int player = match_->player_in(seat, shift_);
    const Agent::Traits& traits = (*lineup_)[player]->traits();
    if (traits.built_in || lineup_->takes_rows(player)) continue;
    // One block fills a policy's batch, and stays in the cache.
    const std::size_t at_once = traits.input == Agent::Input::info_states ? 1 : blocks_in_use_;
    for (std::size_t first = 0; first < blocks_in_use_; first += at_once) {
      asked = ask(seat, first, at_once, street) || asked;
    }
  }
  return asked;
}

bool LaneRunner::ask(int seat, std::size_t first_block, std::size_t blocks, int street) {
  if (!batch_.gather(std::span(blocks_).subspan(first_block, blocks), street, seat)) return false;
  const int player = match_->player_in(seat, shift_);
  first_asked_ = first_block;
  const auto at_fault = [this] { return batch_.episode(batch_.at_fault, {}); };
  try {
    (*lineup_)[player]->act(batch_);
    if (batch_.answer()) return true;
    at_fault().state().betting().check_legal(batch_.actions[batch_.at_fault]);
    throw std::logic_error("the lanes refused a legal action");
  } catch (const std::exception& cause) {
    blame(*match_, player, at_fault().number, cause);
  }
}

// Built-in players decide alike when asked again, so their hand is played from its start. Another
// agent might not, so its hand goes on from where it was.
void LaneRunner::fall_back(std::size_t block, std::size_t table) {
  const std::int64_t number = hand_at(block, table);
  if (!lineup_->built_ins().empty()) {
    play_built_ins(*match_, *run_, number, lineup_->built_ins(), ledger_.tally());
    ledger_.enter(number);
    return;
  }
  handed_back_.push_back(lanes::resume(*match_, number, blocks_[block], table, lineup_->keeps()));
  if (std::ssize(handed_back_) == lineup_->hands_at_once()) finish_on_state();
}

void LaneRunner::finish_on_state() {
  scheduler_.play(handed_back_);
  for (const Episode& hand : handed_back_) {
    settle(*match_, *run_, hand.number, match_->shift(hand.number), hand.state(), hand.counts(),
           ledger_.tally());
    ledger_.enter(hand.number);
  }
  handed_back_.clear();
}

}  // namespace razz::detail
