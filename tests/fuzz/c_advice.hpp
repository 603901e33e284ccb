#pragma once

#include <cmath>
#include <numeric>

#include "c_input.hpp"

/// Advice on a view's JSON, which is sound but for the text's own damage.
inline void ask_advice(Input& in, const std::string& view) {
  const std::string read = in.text("8-8-!");
  razz_advice_options options{.samples = in.rarely() ? -1 : 3,
                              .seeded = 1,
                              .threads = 1,
                              .players = in.byte() < 200 ? 1 : in.number(1, 8)};
  for (std::int32_t& player : options.built_in) player = in.number(0, 3);
  if (in.byte() > 160) options.ranges[in.byte() % 4] = read.c_str();
  if (in.byte() > 160) options.prizes[in.byte() % 3] = 50;
  if (in.byte() > 245) {
    razz_solve_options effort{.accuracy = 1, .method = RAZZ_SOLVE_NETWORK};
    razz_solution* solution = nullptr;
    ok(razz_solve_view(in.or_null(view.data()), view.size(), in.sized(options), in.sized(effort),
                       in.or_null(&solution)));
    razz_solution_free(solution);
    return;
  }
  if (in.byte() > 240) {
    razz_range_advice chart{};
    ok(razz_advise_range(in.or_null(view.data()), view.size(), in.sized(options), in.sized(chart)));
    return;
  }
  razz_advice advice{};
  if (!ok(razz_advise(in.or_null(view.data()), view.size(), in.sized(options), in.sized(advice))))
    return;
  require(std::isfinite(advice.values[advice.best]), "the best action has no value");
  require(advice.equity >= 0 && advice.equity <= 1.000001, "an equity is no share");
  for (const auto& range : advice.ranges) {
    const double sum = std::accumulate(std::begin(range), std::end(range), 0.0);
    require(sum == 0 || std::abs(sum - 1) < 1e-9, "a range's chances do not sum to 1");
  }
}

inline void advise_on_a_spot(Input& in) {
  std::array<std::string, 3> texts{"(A2)K 3 4 5 (6)", "(A7)2 8 9 T (J)", "(34)Q Q 7 7 (8)"};
  const std::size_t later_cards = in.byte() % 5;
  for (std::string& text : texts)
    text = in.text(later_cards == 4 ? text : text.substr(0, 5 + 2 * later_cards));
  const std::array hands{texts[0].c_str(), texts[1].c_str(), in.or_null(texts[2].c_str())};
  const std::size_t count = in.byte() % 4;
  std::string line(count * later_cards, 'c');
  for (int more = in.byte() % 4; more > 0; --more) line += "fcr"[in.byte() % 3];
  const std::array stacks{in.chips(1, 200), in.chips(1, 200), in.chips(1, 200)};
  razz_rules rules = rules_from(in);
  std::string view(1 << 14, ' ');
  std::size_t length = 0;
  if (ok(razz_spot(in.or_null(hands.data()), count, in.text(line).c_str(), in.sized(rules),
                   in.byte() < 128 ? nullptr : stacks.data(), view.data(), view.size(), &length))) {
    ask_advice(in, in.text(view.substr(0, length)));
  }
}

inline void advise_in(Input& in, const razz_hand* hand) {
  std::string view(1 << 14, ' ');
  std::size_t length = 0;
  razz_wait wait{sizeof wait};
  if (ok(razz_hand_waiting_for(hand, &wait)) &&
      ok(razz_hand_view_json(hand, wait.seat, view.data(), view.size(), &length))) {
    ask_advice(in, view.substr(0, length));
  }
}
