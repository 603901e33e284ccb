#include "equity/at_table.hpp"

#include "game/hand_access.hpp"
#include "game/log.hpp"
#include "replay/record.hpp"

namespace razz::detail {
namespace {

// `events` has the cards as they are to be taken, and may go on past `state`.
LiveHands standing_of(const State& state, std::span<const Event> events) {
  const Betting& betting = state.betting();
  BySeat<Holding> cards{};
  LiveHands standing{.street = state.street_dealt(), .live = betting.live()};
  EquityQuery& query = standing.query;
  for (const Event& event : events) {
    if (event.kind != EventKind::deal || event.street > standing.street) continue;
    for (const Card card : event.cards) {
      event.seat == kNoSeat ? query.community.push_back(card) : cards[event.seat].push_back(card);
    }
  }
  for (int seat = 0; seat < betting.players(); ++seat) {
    if (standing.live.has(seat)) {
      query.hands.push_back({cards[seat]});
      continue;
    }
    for (const Card card : cards[seat]) {
      if (card != kUnseen) query.dead.push_back(card);
    }
  }
  query.community_to_come = state.community_is_coming();
  standing.side_pot = !betting.all_in().empty() && standing.live.size() > 2;
  return standing;
}

}  // namespace

LiveHands live_hands_seen_by(const Hand& hand, int seat) {
  return standing_of(HandAccess::state(hand), hand.snapshot(seat).events);
}

std::optional<PotOdds> pot_odds(const Hand& hand) {
  const Betting& betting = HandAccess::state(hand).betting();
  if (betting.phase() != Phase::act || betting.bring_in_is_due() || betting.to_call() == 0) {
    return std::nullopt;
  }
  const auto price = static_cast<double>(betting.to_call());
  const auto prize = static_cast<double>(betting.to_win());
  return PotOdds{prize / price, price / (prize + price)};
}

Seats unseen_until_seventh(const Hand& hand) {
  Seats unseen;
  Seats seats;
  for (const Event& event : hand.events()) {
    if (event.seat == kNoSeat || event.cards.empty()) continue;
    const bool hides = event.cards[0] == kUnseen;
    if (event.kind == EventKind::deal && event.street == 3) unseen.add(event.seat, hides);
    if (event.kind == EventKind::show && !hides) unseen.remove(event.seat);
    if (event.kind == EventKind::deal && event.street == 7 && hides) {
      seats.add(event.seat, unseen.has(event.seat));
    }
  }
  return seats;
}

Hindsight hindsight(const Hand& hand, bool sorted) {
  const std::vector<Event> at_the_end = with_shown_cards(hand.events());
  Hindsight found{.events = at_the_end};
  const Seats unordered = sorted ? unseen_until_seventh(hand) : Seats();
  for (std::size_t index = 0; index < at_the_end.size(); ++index) {
    const Event& event = hand.events()[index];
    if (event.seat != kNoSeat && unordered.has(event.seat)) found.events[index] = event;
  }
  int street = 2;
  replay(record_of(hand), Stream(0), [&](const Hand& so_far, const Step* next) {
    const State& state = HandAccess::state(so_far);
    if (state.street_dealt() > street) {
      street = state.street_dealt();
      found.streets.push_back(standing_of(state, street == 7 ? at_the_end : found.events));
    }
    const std::optional<PotOdds> odds = pot_odds(so_far);
    if (odds && next != nullptr && next->seat == state.betting().actor() &&
        next->kind != Step::Kind::show) {
      found.decisions.push_back({so_far.events().size(), *odds});
    }
  });
  return found;
}

}  // namespace razz::detail
