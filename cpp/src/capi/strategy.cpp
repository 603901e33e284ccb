// Strategies: playing, training and measuring them.
#include "formats/strategy.hpp"

#include "capi/boundary.hpp"
#include "capi/handles.hpp"
#include "capi/players.hpp"
#include "razz/exploitability.hpp"
#include "razz/train.hpp"

using namespace razz;
using namespace razz::capi;

namespace {

const Strategy& open(const razz_strategy* strategy) {
  return given(strategy, "strategy")->strategy;
}

View actors_view(const razz_hand* hand) {
  const Hand& own = given(hand, "hand")->hand;
  return own.view(own.view().actor());
}

Style::ByStreet setting_from(const double* five) {
  Style::ByStreet numbers;
  if (five != nullptr) std::copy_n(five, numbers.size(), numbers.begin());
  return numbers;
}

}  // namespace

razz_status razz_strategy_load(const void* bytes, size_t length, razz_strategy** strategy) {
  return guard([&] {
    given(strategy, "strategy");
    const std::string_view file(static_cast<const char*>(given(bytes, "bytes")), length);
    *strategy = new razz_strategy{detail::read_strategy(detail::source_from(file))};
  });
}

razz_status razz_strategy_save(const razz_strategy* strategy, void* bytes, size_t capacity,
                               size_t* length) {
  return guard([&] {
    if (capacity > 0) given(bytes, "bytes");
    const std::string file = detail::write_strategy(open(strategy));
    *given(length, "length") = file.size();
    if (capacity < *length)
      throw Failure(RAZZ_TOO_SMALL, "the strategy needs " + std::to_string(*length) + " bytes");
    std::ranges::copy(file, static_cast<char*>(bytes));
  });
}

razz_status razz_strategy_with_search(const razz_strategy* strategy, double accuracy,
                                      razz_strategy** searching) {
  return razz_strategy_with_search_from(strategy, accuracy, Strategy::kUsualStreet, searching);
}

razz_status razz_strategy_with_search_from(const razz_strategy* strategy, double accuracy,
                                           int32_t street, razz_strategy** searching) {
  return guard([&] {
    given(searching, "searching");
    *searching = new razz_strategy{
        open(strategy).with_search(accuracy == 0 ? Strategy::kUsualAccuracy : accuracy, street)};
  });
}

razz_status razz_strategy_with_style(const razz_strategy* strategy, const double* looseness,
                                     const double* aggression, const double* noise,
                                     razz_strategy** styled) {
  return guard([&] {
    given(styled, "styled");
    *styled = new razz_strategy{open(strategy).with_style(
        {setting_from(looseness), setting_from(aggression), setting_from(noise)})};
  });
}

// NOLINTNEXTLINE(misc-const-correctness): as with `free`
void razz_strategy_free(razz_strategy* strategy) { delete strategy; }

razz_status razz_strategy_decide(const razz_strategy* strategy, const razz_hand* hand,
                                 int32_t* action) {
  return guard(
      [&] { *given(action, "action") = static_cast<int32_t>(open(strategy)(actors_view(hand))); });
}

razz_status razz_strategy_policy(const razz_strategy* strategy, const razz_hand* hand,
                                 float* chances) {
  return guard([&] {
    std::ranges::copy(open(strategy).policy(actors_view(hand)), given(chances, "chances"));
  });
}

razz_status razz_strategy_grid(const razz_strategy* strategy, const razz_hand* hand, float* grid,
                               size_t* rows) {
  return guard([&] {
    given(rows, "rows");
    const ActionGrid found = open(strategy).grid(actors_view(hand));
    std::memcpy(given(grid, "grid"), found.data(), found.size() * sizeof found[0]);
    *rows = found.size();
  });
}

razz_status razz_train(const razz_rules* rules, const razz_train_options* options,
                       razz_strategy** strategy) {
  return guard([&] {
    const razz_train_options in = read(options, "options");
    given(strategy, "strategy");
    TrainOptions own{.rules = rules_from(rules),
                     .seed = seed_if(in.seeded, in.seed),
                     .threads = in.threads,
                     .progress = progress_from(in.progress, in.progress_context)};
    if (in.deals != 0) own.deals = in.deals;
    if (in.players[0] != 0)
      own.players.assign(std::begin(in.players), std::ranges::find(in.players, 0));
    if (flag(in.has_opponent, "has_opponent"))
      own.against = player_from(in.strategy, in.decide, in.context, in.built_in);
    if (in.start != nullptr) own.start = open(in.start);
    if (in.stack != 0) own.stacks = {{in.stack}};
    *strategy = new razz_strategy{train(own)};
  });
}

razz_status razz_exploitability(const razz_strategy* strategy, const razz_rules* rules,
                                const razz_exploit_options* options, razz_exploit_result* result) {
  return guard([&] {
    const razz_exploit_options in = read(options, "options");
    check_size(result, "result");
    ExploitOptions own{.hands = in.hands,
                       .rules = rules_from(rules),
                       .seed = seed_if(in.seeded, in.seed),
                       .threads = in.threads,
                       .progress = progress_from(in.progress, in.progress_context)};
    if (in.street != 0) own.street = in.street;
    const ExploitabilityResult found =
        exploitability(player_from(strategy, nullptr, nullptr, in.built_in), own);
    write(razz_exploit_result{0, found.big_bets_per_100, found.ci95, found.hands, found.reached,
                              found.seed},
          result, "result");
  });
}
