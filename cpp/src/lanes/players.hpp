#pragma once

// The built-in players of policy/built_in.cpp, at every table at once.
#include "eval/simd_ranks.hpp"
#include "lanes/streams.hpp"
#include "policy/standards.hpp"

namespace razz::detail::RAZZ_ISA {

/// Legal or not. A table with neither calls, and one with both raises.
struct Intents {
  Mask folds;
  Mask raises;
};

/// Works out what `tight` and `loose` read from a street's cards: each hand's low and its draw,
/// which is the low of one card fewer, and the same as each board suggests them.
RAZZ_INLINE void read_cards(Tables& tables, const Setup& setup, LaneGroup group, Mask due,
                            int street) {
  const int up_to = street < 6 ? street : 6;
  const int cards = street < 5 ? street : 5;
  for (int seat = 0; seat < setup.players; ++seat) {
    const auto rank = [&](int index) { return rank_of(group[tables.cards[index][seat]]); };
    Lowest<3> board;
    for (int index = 2; index < up_to; ++index) board.add(rank(index));
    if (street == 7 && setup.players == lanes::kSeats) {
      board.add(pick(group[tables.shared] != 0, rank(6), kNoRank));
    }
    const Bytes shown = cards == 4 ? board.ranks[1] : board.ranks[2];
    group.set(tables.shown[seat], due, cards == 3 ? board.ranks[0] : shown);
    group.set(tables.shown_draw[seat], due, board.ranks[1]);

    if (((setup.tight | setup.loose) >> seat & 1) == 0) continue;
    Lowest<5> hand;
    for (int index = 0; index < street; ++index) hand.add(rank(index));
    const Bytes low = cards == 4 ? hand.ranks[3] : hand.ranks[4];
    group.set(tables.low[seat], due, cards == 3 ? hand.ranks[2] : low);
    group.set(tables.draw[seat], due, cards == 4 ? hand.ranks[2] : hand.ranks[3]);
  }
}

/// `tight` and `loose` at the tables where one of them is `actor`.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): later members are made from earlier
class BoardReadings {
 public:
  RAZZ_INLINE BoardReadings(const Tables& tables, const Setup& setup, LaneGroup group, Bytes actor)
      : tables_(&tables),
        setup_(&setup),
        block_(group),
        actor_(actor),
        is_loose_(share(actor, setup.loose)),
        street_(group[tables.street]),
        wagers_(group[tables.bet] >> 1),
        low_(own(tables.low)),
        theirs_(theirs(tables.shown)),
        best_board_(own(tables.shown) < theirs_) {}

  [[nodiscard]] RAZZ_INLINE Intents decide() const {
    const Mask third = (actor_ != 0) & (street_ == 3);
    const Mask later = (actor_ != 0) & ~third;
    Intents intents;
    Mask may_bluff;
    if (any(third)) start(third, intents, may_bluff);
    if (any(later)) carry_on(later, intents, may_bluff);
    if (const Mask asking = may_bluff & ~intents.raises; any(asking)) {
      static_assert(kTight.bluff_percent <= kLoose.bluff_percent);
      const auto [tight, loose] = roll<kTight.bluff_percent, kLoose.bluff_percent>(
          *tables_, block_, own(tables_->roll), asking);
      intents.raises = intents.raises | tight | (is_loose_ & loose);
    }
    return intents;
  }

 private:
  RAZZ_INLINE void start(Mask here, Intents& intents, Mask& may_bluff) const {
    const Mask steals = here & (theirs_ >= 9) & (wagers_ == 0);
    const Mask strong = (low_ <= standard(&Standards::raise)) & (wagers_ < pick(low_ <= 6, 3, 1));
    intents.raises = (here & strong) | (steals & (low_ < theirs_));
    may_bluff = steals & best_board_;

    const Mask weak =
        here & ~intents.raises & (low_ >= standard(&Standards::start)) & (low_ >= theirs_);
    Mask playable = weak & (low_ == standard(&Standards::start)) & (wagers_ < 2);
    const Bytes fewest_outs = standard(&Standards::fewest_outs);
    if (any(playable & (fewest_outs != 0))) playable = playable & (outs(8, 3) >= fewest_outs);
    intents.folds = weak & ~playable;
  }

  RAZZ_INLINE void carry_on(Mask here, Intents& intents, Mask& may_bluff) const {
    const Bytes draw = own(tables_->draw);
    const Mask last = street_ == 7;
    const Mask made = low_ != kNoRank;
    const Mask outdrawn =
        (street_ >= 5) & ~last & (low_ >= 10) & (theirs(tables_->shown_draw) < draw);
    const Mask leads = made & ~outdrawn & (theirs_ >= low_ + wagers_ + wagers_);
    const Mask nuts = low_ <= 6;
    const Mask strong = (nuts & (wagers_ < 4)) | (~nuts & leads);
    const Mask free = here & (wagers_ == 0);
    intents.raises =
        intents.raises | (here & strong) | (free & ~last & (draw <= 7) & (theirs_ >= 10));
    may_bluff = may_bluff | (free & best_board_);

    const Mask close = made & (low_ + only(~last, 1) <= theirs_ + standard(&Standards::call_down));
    const Mask behind = here & ~free & ~strong & ~close;
    Mask chases = behind & ~last & (draw <= max(standard(&Standards::chase), theirs_ - 1));
    if (any(chases)) chases = has_odds(chases, max(draw, theirs_));
    intents.folds = intents.folds | (behind & ~chases & ~(last & (theirs_ == kNoRank)));
  }

  [[nodiscard]] RAZZ_INLINE Bytes standard(int Standards::* which) const {
    return pick(is_loose_, kLoose.*which, kTight.*which);
  }

  [[nodiscard]] RAZZ_INLINE Bytes own(const Row* rows) const {
    return block_.of(actor_, rows, setup_->players);
  }

  [[nodiscard]] RAZZ_INLINE Bytes theirs(const Row* rows) const {
    const Bytes opponents = block_[tables_->live] & ~actor_;
    Bytes best = kNoRank;
    for (int seat = 0; seat < setup_->players; ++seat) {
      best = min(best, pick(has(opponents, bit(seat)), block_[rows[seat]], kNoRank));
    }
    return max(best, 7);
  }

  // For tables that have reached no later street than `street`, which is before seventh.
  [[nodiscard]] RAZZ_INLINE Bytes outs(Bytes top, int street) const {
    Outs outs(top);
    const auto if_dealt = [&](int index, Bytes card) {
      return pick(street_ > index, rank_of(card), kNoRank);
    };
    for (int index = 0; index < street; ++index) {
      outs.hold(if_dealt(index, own(tables_->cards[index])));
    }
    for (int index = 2; index < street; ++index) {
      for (int seat = 0; seat < setup_->players; ++seat) {
        outs.see(if_dealt(index, block_[tables_->cards[index][seat]]));
      }
    }
    return outs.count();
  }

  // Chips do not fit a byte, and few tables ask, so they are taken one by one.
  [[nodiscard]] RAZZ_INLINE Mask has_odds(Mask asking, Bytes top) const {
    const Tables& tables = *tables_;
    uint8_t counts[kWidth];
    uint8_t bets[kWidth];
    uint8_t answers[kWidth]{};
    store(counts, outs(top, tables.last_street < 6 ? tables.last_street : 6));
    store(bets, own(tables.bets));
    for (uint64_t left = bits_of(asking); left != 0; left &= left - 1) {
      const int lane = __builtin_ctzll(left);
      const size_t table = block_.first + lane;
      const int street = tables.street.at[table];
      int64_t pot = 0;
      for (int seat = 0; seat < setup_->players; ++seat) pot += paid(tables, *setup_, seat, table);
      const int64_t to_call = setup_->chips[street < 5 ? 0 : 1][tables.bet.at[table] - bets[lane]];
      const int64_t unseen = 52 - tables.dealt.at[table] + 2 * (setup_->players - 1);
      const int64_t chances = int64_t{counts[lane]} * (7 - street);
      answers[lane] = chances * (pot + 2 * to_call) >= unseen * to_call ? 1 : 0;
    }
    return load(answers) != 0;
  }

  const Tables* tables_;
  const Setup* setup_;
  LaneGroup block_;
  Bytes actor_;
  Mask is_loose_;
  Bytes street_;
  Bytes wagers_;
  Bytes low_;
  Bytes theirs_;
  Mask best_board_;
};

RAZZ_INLINE Intents wishes_of(const Tables& tables, const Setup& setup, LaneGroup group,
                              Bytes actor) {
  Intents intents;
  if (const Bytes readers = actor & (setup.tight | setup.loose); any(readers != 0)) {
    intents = BoardReadings(tables, setup, group, readers).decide();
  }
  if (const Mask random = share(actor, setup.random); any(random)) {
    const Bytes word = group.of(actor, tables.roll, setup.players);
    const auto [folds, stays_put] = roll<20, 75>(tables, group, word, random);
    intents.folds = intents.folds | folds;
    intents.raises = intents.raises | (random & ~stays_put);
  }
  return intents;
}

}  // namespace razz::detail::RAZZ_ISA
