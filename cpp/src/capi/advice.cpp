#include "razz/advice.hpp"

#include <algorithm>
#include <limits>

#include "capi/boundary.hpp"
#include "capi/players.hpp"

using namespace razz;
using namespace razz::capi;

razz_status razz_spot(const char* const* hands, size_t count, const char* line,
                      const razz_rules* rules, const int64_t* stacks, char* text, size_t capacity,
                      size_t* length) {
  return guard([&] {
    detail::check_range("count", static_cast<std::int64_t>(count), 2, kMaxSeats);
    std::vector<std::string> texts;
    for (const char* hand : std::span(given(hands, "hands"), count)) {
      texts.emplace_back(text_of(hand, "a hand"));
    }
    std::vector<Chips> chips;
    if (stacks != nullptr) chips.assign(stacks, stacks + count);
    write_text(to_json(spot(texts, text_or_none(line), rules_from(rules), chips)), text, capacity,
               length);
  });
}

razz_status razz_advise(const char* view, size_t length, const razz_advice_options* options,
                        razz_advice* advice) {
  return guard([&] {
    const AdviceOptions own = advice_options_from(read(options, "options"));
    check_size(advice, "advice");
    const Advice found = advise(Snapshot::from_json({given(view, "view"), length}), own);

    constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
    razz_advice out{.equity = found.equity,
                    .samples = found.samples,
                    .seed = found.seed,
                    .best = static_cast<int32_t>(found.best)};
    for (std::size_t action = 0; action < 3; ++action) {
      out.values[action] = found.values[action].value_or(kNaN);
      out.ci95[action] = found.ci95[action].value_or(kNaN);
      out.policy[action] = found.policy[action];
      out.close |= found.close[action] ? 1U << action : 0;
    }
    for (std::size_t seat = 0; seat < found.ranges.size(); ++seat) {
      std::ranges::copy(found.ranges[seat], out.ranges[seat]);
    }
    write(out, advice, "advice");
  });
}

razz_status razz_advise_range(const char* view, size_t length, const razz_advice_options* options,
                              razz_range_advice* advice) {
  return guard([&] {
    const AdviceOptions own = advice_options_from(read(options, "options"));
    check_size(advice, "advice");
    const RangeAdvice found = advise_range(Snapshot::from_json({given(view, "view"), length}), own);
    razz_range_advice out{.samples = found.samples, .seed = found.seed};
    for (std::size_t hole = 0; hole < kHoles; ++hole) {
      const std::optional<Action> best = found.best[hole];
      out.best[hole] = best ? static_cast<int32_t>(*best) : -1;
      for (std::size_t action = 0; action < 3; ++action) {
        out.values[hole][action] = found.values[hole][action];
        out.ci95[hole][action] = found.ci95[hole][action];
        out.policy[hole][action] = found.policy[hole][action];
        out.close[hole] |= found.close[hole][action] ? 1U << action : 0;
      }
    }
    write(out, advice, "advice");
  });
}
