// Equity as C++ and C callers see it.
#include "razz/equity.hpp"

#include "cards/card_reader.hpp"
#include "equity/notation.hpp"
#include "razz/detail/system/random.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"

namespace razz {
namespace {

Cards as_written(std::string_view text) {
  detail::CardReader reader(Suits::optional);
  reader.add_text(text);
  return reader.as_written();
}

}  // namespace

EquityResult equity(const std::vector<std::string>& hands, const EquityOptions& options) {
  const auto players = static_cast<std::int64_t>(hands.size());
  detail::check_range("the number of hands", players, 2, kMaxSeats);
  detail::check_range("method", static_cast<int>(options.method), 0, 2);
  detail::check_range("threads", options.threads, 0, detail::kMaxThreads);
  detail::EquityQuery query{.dead = as_written(options.dead),
                            .community = as_written(options.community)};
  for (const std::string& hand : hands) query.hands.push_back(detail::parse_hand(hand));
  const std::uint64_t seed = options.seed ? *options.seed : detail::new_seed();
  const detail::Equity found = detail::equity(
      query, {options.method, options.samples, seed, options.threads, options.progress});

  const auto seated = [players](const BySeat<double>& values) {
    return std::vector<double>(values.begin(), values.begin() + players);
  };
  const bool exact = found.samples == 0;
  return {seated(found.equity),
          seated(found.win),
          seated(found.tie),
          seated(found.standard_error),
          exact,
          found.samples,
          exact ? 0 : seed};
}

}  // namespace razz
