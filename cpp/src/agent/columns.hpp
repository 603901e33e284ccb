#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "game/public_state.hpp"

namespace razz::detail {

class DecisionBatch;

/// One player's decisions at many tables, all on one street. It holds only what that player may
/// know. Seats are counted clockwise from the actor, and ranks from the ace, which is 1.
class Columns {
 public:
  using Column = std::span<const std::uint8_t>;

  /// The facts that the other columns follow from: a byte for each decision.
  // NOLINTNEXTLINE(readability-enum-initial-value): the last three are each several rows
  enum Fact : std::uint8_t {
    kSeat,
    kLegal,  // as LegalActions::bits
    kWagers,
    kLive,                             // as a set of seats
    kToAct,                            // a set too, with the actor in it
    kShared,                           // whether the seventh card is a community card
    kDown,                             // three cards, by `low_order`
    kBoards = kDown + 3,               // four for each seat
    kRaises = kBoards + 4 * kMaxSeats  // five streets for each seat
  };
  /// What few policies ask for, and so is fetched only then.
  enum class Part : std::uint8_t { raises, chips, random };
  using Fetch = std::function<void(Columns&, Part)>;

  // For whoever fills it.
  /// The facts are then to be written: those of the cards that have been dealt, at least.
  void reset(const Rules& rules, int players, int street, std::size_t size, Fetch fetch);
  /// It has a vector's width to spare.
  std::uint8_t* fact(int number) { return facts_.data() + number * stride_; }
  void set_chips(std::size_t row, Chips pot, Chips to_call, Chips stack) {
    chips_[row] = pot;
    chips_[size_ + row] = to_call;
    chips_[2 * size_ + row] = stack;
  }
  void set_roll(std::size_t row, std::uint32_t roll) {
    random_[row] = static_cast<float>(roll) / (1 << DecisionRng::kBits);
  }
  /// Writes every fact and part of one decision.
  void set(std::size_t row, const InfoState& info, std::uint32_t roll);
  /// Fetches what is left, after which it stands alone.
  void detach() noexcept;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] int players() const { return players_; }
  [[nodiscard]] int street() const { return street_; }

  // A Column lasts until the next is asked for.
  Column seat() { return {fact(kSeat), size_}; }
  Column wagers() { return {fact(kWagers), size_}; }
  Column opponents();
  Column to_act();
  Column is_legal(Action action);
  Column live(int seat);
  /// As ids, with kUnseen for a card that has not been dealt.
  Column hole(int index);
  Column board(int seat, int index);
  Column raises(int seat, int street);
  Column low(int nth);
  Column shown(int nth);
  Column threat(int nth);
  /// Each of `top` is at most 14.
  Column outs(Column top);
  /// `raises` and `folds` are 0 where they are not wanted.
  Column choose(Column raises, Column folds);
  std::span<const Chips> pot() { return chips(0); }
  std::span<const Chips> to_call() { return chips(1); }
  std::span<const Chips> stack() { return chips(2); }
  std::span<const float> random();
  void value(Low* out);

  /// Where the decisions are waiting, for `decide`.
  struct Source {
    std::shared_ptr<DecisionBatch*> batch;  // holds null once they have been answered
    std::size_t first = 0;                  // row
  } source;

  /// Some of the decisions, standing alone.
  Columns slice(std::size_t begin, std::size_t end);

 private:
  using Rows = InlineVector<const std::uint8_t*, std::size_t{4} * kMaxSeats>;

  void need(Part part);
  std::span<const Chips> chips(std::size_t which);
  template <class Convert>
  Column converted(int number, Convert convert);
  Column filled(std::uint8_t value);
  void add_board(int seat, Rows& rows);
  Rows own_cards();
  void lower_to(int nth, const Rows& cards, int seat);

  Rules rules_;
  int players_ = 0;
  int street_ = 0;
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::vector<std::uint8_t> facts_;
  std::vector<std::uint8_t> answer_;
  std::vector<Chips> chips_;
  std::vector<float> random_;
  Fetch fetch_;
  unsigned fetched_ = 0;  // by Part
};

}  // namespace razz::detail
