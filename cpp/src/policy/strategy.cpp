#include "razz/strategy.hpp"

#include "cfr/convergence.hpp"
#include "formats/strategy.hpp"
#include "replay/determinize.hpp"

namespace razz {
namespace {

using detail::check_is_to_act;

void check_someone_is_to_act(int actor) {
  if (actor == kNoSeat) throw Error("there is no grid, since nobody is to act");
}

}  // namespace

Action Strategy::operator()(const View& view) const {
  return detail::action_for(policy(view), detail::roll_of(view));
}

std::array<float, 3> Strategy::policy(const View& view) const {
  check_is_to_act(view.seat(), view.actor());
  detail::check_seen(view, true);
  return mind_->mix(view);
}

std::array<float, 3> Strategy::policy(const Snapshot& view) const {
  check_is_to_act(view.seat, view.actor);
  const Snapshot own = detail::in_hand_seats(view);
  return policy(detail::determinize(own).view(own.seat));
}

ActionGrid Strategy::grid(const View& view) const {
  check_someone_is_to_act(view.actor());
  detail::check_seen(view, false);
  return detail::grid_of(*mind_, view);
}

ActionGrid Strategy::grid(const Snapshot& view) const {
  check_someone_is_to_act(view.actor);
  return grid(detail::determinize(detail::in_hand_seats(view), false).view());
}

Strategy Strategy::with_search(double accuracy) const {
  detail::cfr::check_accuracy(accuracy);
  return Strategy(std::make_shared<detail::Mind>(mind_->book(), accuracy));
}

void Strategy::save(std::ostream& out) const {
  detail::sink_into(out, "the strategy")(detail::saved(*mind_));
}

Strategy Strategy::load(std::istream& in) {
  return Strategy(detail::read_strategy(detail::source_from(in, "the strategy")));
}

}  // namespace razz
