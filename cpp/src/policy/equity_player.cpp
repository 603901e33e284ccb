// `equity`: deals out the cards that it cannot see, and compares its share with the price.
#include <bit>

#include "equity/runouts.hpp"
#include "policy/built_in.hpp"

namespace razz::detail {
namespace {

constexpr int kDeals = 128;

// It is player 0. Folded players' down cards stay in the deck, since any unseen card may be one.
template <class AnyView>
Matchup matchup_from(const AnyView& view) {
  Matchup matchup;
  matchup.left.fill(4);
  matchup.community_to_come = view.community() || community_is_coming(view);
  const int own_cards = matchup.community_to_come ? 6 : 7;
  matchup.players.push_back({.draws = own_cards});
  for (const Card card : view.hole()) matchup.give(0, low_rank(card));
  for (int seat = 0; seat < view.players(); ++seat) {
    const bool opponent = seat != view.seat() && view.live().has(seat);
    if (opponent) matchup.players.push_back({.draws = own_cards});
    const int player = opponent ? static_cast<int>(matchup.players.size()) - 1 : 0;
    for (const Card card : view.board(seat)) {
      if (view.live().has(seat)) {
        matchup.give(player, low_rank(card));
      } else {
        --matchup.left[low_rank(card)];
      }
    }
  }
  if (const std::optional<Card> card = view.community()) matchup.give_community(low_rank(*card));
  return matchup;
}

template <class AnyView>
double estimate_equity(const AnyView& view) {
  const Matchup matchup = matchup_from(view);
  WinCounts counts{};
  Runouts(matchup, nullptr, Stream::of_run(roll_of(view))).play(kDeals, counts);
  double shares = 0;
  for (unsigned winners = 1; winners < 1U << matchup.players.size(); winners += 2) {
    shares += static_cast<double>(counts[winners]) / std::popcount(winners);
  }
  return shares / kDeals;
}

template <class AnyView>
Action play_by_equity(const AnyView& view) {
  // The estimate gives opponents any down cards, but those who bet have better ones than that.
  constexpr double kRespectPerWager = 0.08;
  constexpr double kEdgeToRaise = 0.1;
  const double equity = estimate_equity(view) - kRespectPerWager * view.wagers();
  if (equity > 1.0 / view.live().size() + kEdgeToRaise) return Action::raise;
  if (view.to_call() == 0) return Action::call;

  // The equity is that of staying to the end, so the price includes half a bet a street to come.
  const double later = 0.5 * (7 - view.street()) * static_cast<double>(view.rules().big_bet);
  const double price = static_cast<double>(view.to_call()) + later;
  return equity * (static_cast<double>(view.pot()) + price + later) >= price ? Action::call
                                                                             : Action::fold;
}

}  // namespace

Action play_equity(const View& view) { return play_by_equity(view); }
Action play_equity(const InfoView& view) { return play_by_equity(view); }

}  // namespace razz::detail
