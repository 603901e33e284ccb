#include "policy/policy.hpp"

#include <limits>

#include "equity/holes.hpp"
#include "subgame/spot_game.hpp"

namespace razz::detail {

std::uint16_t row_of(Down down, int street) {
  const std::size_t hole = hole_of(down[0], down[1]);
  return static_cast<std::uint16_t>(street == 7 ? hole * kRanks + down[2] : hole);
}

ActionProbs Mind::mix(const View& view) const {
  const Down down = down_of(view);
  ActionProbs mix = book_->mix(scene_of(view), view.actor(), view.legal_actions(), down);
  if (search_) {
    const std::uint16_t row = row_of(down, view.street());
    search_->improve(*book_, view, {&row, 1}, {&mix, 1});
  }
  return mix;
}

void Reader::operator()(const View& view, std::span<const std::uint16_t> rows,
                        std::span<ActionProbs> probs) {
  const PublicState scene = scene_of(view);
  const int seat = view.actor();
  const Page page(*mind_->book(), scene, seat, view.legal_actions());
  const Bucketer bucketer(scene, seat, page.rival());

  Sorted& sorted = sorted_[2 * (scene.street % 2) + seat % 2];
  const std::uint64_t boards = std::uint64_t{ranks_of(scene.seats[seat].board)} << kRanks |
                               ranks_of(scene.seats[page.rival()].board);
  if (const std::array key{view.exposed(), boards * 8 + scene.street}; key != sorted.key) {
    sorted.key = key;
    sorted.buckets.assign(rows_on(scene.street), std::nullopt);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::optional<Buckets>& buckets = sorted.buckets[rows[i]];
    if (!buckets) buckets = bucketer(ranks_in_row(rows[i], scene.street));
    probs[i] = page.mix(*buckets);
  }
  if (mind_->search() != nullptr) mind_->search()->improve(*mind_->book(), view, rows, probs);
}

ActionGrid grid_of(const Mind& mind, const View& view) {
  const int street = view.street();
  const ByRank unseen = scene_of(view).unseen;
  const std::optional<Card> shared = view.community();
  std::vector<std::uint16_t> rows;
  for (std::size_t row = 0; row < rows_on(street); ++row) {
    const bool has_last = !shared || row % kRanks == static_cast<std::size_t>(low_rank(*shared));
    if (has_last && ways_in_row(row, street, unseen) > 0)
      rows.push_back(static_cast<std::uint16_t>(row));
  }
  std::vector<ActionProbs> probs(rows.size());
  Reader{mind}(view, rows, probs);

  constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
  ActionGrid grid(rows_on(street), {kNaN, kNaN, kNaN});
  for (std::size_t i = 0; i < rows.size(); ++i) grid[rows[i]] = probs[i];
  return grid;
}

}  // namespace razz::detail
