#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "agent/scheduler.hpp"
#include "lanes/decisions.hpp"

namespace razz::detail {

/// Tables that each take one action a step. Table t plays hands t, t + tables, ... of a run.
class VectorEnv {
 public:
  static constexpr int kMaxTables = 1'000'000;

  /// Arrays with a row for each table.
  struct Output {
    float* observation;
    bool* legal;
    std::int64_t* actor;
    Chips* payoffs;
    bool* done;
  };

  /// The lineup is by seat, and its agents are thread-safe. The caller decides where it has none.
  VectorEnv(int tables, const Match& match, Lineup lineup);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Match& match() const { return game_->match; }

  // If these throw, they change nothing.
  /// Every table starts its next hand.
  void reset(const Output& output);
  /// Every action must be legal.
  void step(std::span<const std::int64_t> actions, const Output& output);

 private:
  // What never changes. The tables point to it, a copy's too.
  struct Game {
    Match match;
    Lineup lineup;
    std::optional<lanes::Plan> plan;
  };

  // What one step works with. It is made afresh, so that an environment can be copied.
  struct Step {
    const Output* output;
    Scheduler scheduler;
    lanes::SeatBatch batch;
  };
  static constexpr std::int32_t kInLanes = -1;

  void lay_out();
  template <class Work>
  void advance(const Output& output, const Work& work);
  [[noreturn]] void refuse(std::size_t table, std::int64_t action) const;
  void prefetch(std::size_t table) const;
  void next_hand(std::size_t table);
  void put_on_state(std::size_t table, Episode&& hand);
  void play_on_state(std::size_t table, Step& step);
  void bet(lanes::TableBlock& block, lanes::SeatBatch& batch) const;
  void play_in_lanes(std::size_t index, Step& step);
  void report_from_lanes(std::size_t table, const Output& output);
  void report_from_state(std::size_t table, const Output& output);

  std::size_t size_;
  std::shared_ptr<const Game> game_;
  std::optional<lanes::FallbackRate> fallback_rate_;  // if there is a plan
  std::vector<lanes::TableBlock> blocks_;             // table t is in block t / kTables
  std::vector<Episode> on_state_;
  std::vector<std::int32_t> unused_;  // places in `on_state_`

  // By table.
  std::vector<std::int64_t> numbers_;
  std::vector<std::int32_t> places_;  // in `on_state_`, or kInLanes
  std::vector<std::uint8_t> legal_;   // as LegalActions::bits
};

}  // namespace razz::detail
