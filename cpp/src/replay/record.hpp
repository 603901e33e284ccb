#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/log.hpp"
#include "razz/error.hpp"
#include "razz/hand.hpp"

namespace razz::detail {

/// One thing that a hand history says happened.
struct Step {
  enum class Kind : std::uint8_t {
    deal,
    community,
    bring_in,
    call,
    raise,
    fold,
    show,
    muck,
    forfeit
  };

  Kind kind = Kind::deal;
  int seat = kNoSeat;
  std::optional<Chips> amount;  // raise: the street total; call and bring-in: the chips, if stated
  Holding cards;                // deal, community and show; a show of none shows what was dealt
};

inline constexpr std::array<std::string_view, 9> kStepNames{
    "deal", "community", "bring-in", "call", "raise", "fold", "show", "muck", "forfeit"};

inline constexpr std::array<std::string_view, 3> kAnteNames{"trimmed", "untrimmed", "dead"};

/// A hand as a history states it, whatever its format.
struct Record {
  Rules rules;
  Antes antes;
  std::vector<Chips> stacks;
  std::vector<Step> steps;
  /// Each seat's net result, or else what it took from the pots; empty if not stated. They settle
  /// the rake and the odd chips, and nothing else.
  std::vector<std::optional<Chips>> payoffs;
  std::vector<Chips> winnings;
  int decimal_places = 0;  // with which messages write chips as money
};

/// A step that no room allows. Its message calls the seats p1, p2 and so on, as PHH does.
class BadStep : public Error {
 public:
  BadStep(std::size_t index, const std::string& why) : Error(why), index_(index) {}
  [[nodiscard]] std::size_t index() const { return index_; }

 private:
  std::size_t index_;
};

/// Plays the record through the engine. Where the stated results cannot be right, the hand has
/// the engine's own, for the caller to compare. A record that stops early gives an unfinished hand.
/// Folds that only a forfeit accounts for are taken as such, if the stated payoffs bear that out.
///
/// `watch` is shown the hand before each step that changes it, and with no step after the last.
Hand replay(const Record& record, Stream choices = Stream(0),
            const std::function<void(const Hand&, const Step*)>& watch = {});

/// The hand's events, with one for each muck. A hand from a record logs none by itself.
std::vector<Event> events_with_mucks(const Hand& hand);

/// What a record would state of the events from number `first` on.
std::vector<Step> steps_in(std::span<const Event> events, std::size_t first = 0);

/// The record's stakes, with house rules that allow whatever any room does.
Rules lenient_rules(const Record& record);

/// A record that replays to this hand. It states no results.
Record record_of(const Hand& hand);

}  // namespace razz::detail
