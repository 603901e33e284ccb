// The input is a sequence of calls to the C interface. Most arguments are good, so that hands get
// played; the rest are null, out of range or of the wrong size. Buffers are just as large as they
// are said to be.
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "c_advice.hpp"
#include "c_input.hpp"
#include "c_tables.hpp"

namespace {

std::string saved(const razz_hand* hand) { return saved_by(razz_hand_save, hand); }

void rank(Input& in) {
  const std::size_t rows = in.byte() % 80;
  const int width = in.number(5, 7);
  const std::vector<std::uint8_t> table = in.cards(width >= 5 && width <= 7 ? rows * width : 0);
  std::vector<std::uint16_t> lows(rows);
  ok(razz_evaluate_batch(in.or_null(table.data()), rows, width, in.or_null(lows.data()), 1));

  std::vector<std::uint8_t> cards = in.cards(in.byte() % 9);
  std::vector<char> text(in.byte() % 32);
  std::uint16_t low = 0;
  std::uint32_t board = 0;
  std::size_t count = 0;
  ok(razz_evaluate(in.or_null(cards.data()), cards.size(), in.or_null(&low)));
  ok(razz_evaluate_board(in.or_null(cards.data()), cards.size(), in.or_null(&board)));
  ok(razz_describe(in.number(int{low}, low + 1), text.data(), text.size(), in.or_null(&count)));
  ok(razz_format_cards(cards.data(), cards.size(), in.or_null(text.data()), text.size(), &count));
  ok(razz_parse_cards(in.text("As 10h").c_str(), in.or_null(cards.data()), cards.size(), &count));
}

razz_hand* deal(Input& in) {
  razz_rules rules = rules_from(in);
  const std::vector<std::uint8_t> deck = in.cards(in.rarely() ? 53 : in.byte() % 8);
  std::array<std::int64_t, RAZZ_MAX_SEATS> antes{};
  for (std::int64_t& ante : antes) ante = in.chips(0, 9);
  const bool is_plain = in.byte() < 128;
  razz_hand_options options{.seed = in.byte(),
                            .seeded = 1,
                            .players = in.number(2, 8),
                            .deck = in.or_null(deck.data()),
                            .deck_count = deck.size()};
  if (!is_plain) {
    options.dealer = in.number(0, 1);
    options.showdown = in.number(0, 3);
    if (options.dealer == RAZZ_DEAL_MANUAL && !in.rarely()) options.deck_count = 0;
    if (in.byte() < 64) options.antes = antes.data();
  }
  for (std::int64_t& stack : options.stacks) stack = in.chips(1, 200);
  razz_hand* hand = nullptr;
  ok(razz_hand_new(in.sized(rules), in.sized(options), in.or_null(&hand)));
  return hand;
}

void act(Input& in, razz_hand* hand) {
  for (int turns = in.byte() % 32; turns > 0; --turns) {
    std::int32_t action = in.number(0, 2);
    if (in.byte() < 128) ok(razz_hand_decide(hand, in.number(0, 4), in.or_null(&action)));
    const std::string before = saved(hand);
    const bool done = ok(razz_hand_act(hand, in.number(-1, -1), action));
    require(done == (saved(hand) != before), "a refused action changed the hand");
  }
}

void look(Input& in, const razz_hand* hand) {
  razz_rules rules{};
  razz_view view{};
  razz_event event{};
  razz_result result{};
  std::vector<char> text(std::size_t{32} * in.byte());
  std::size_t count = 0;
  ok(razz_hand_rules(hand, in.sized(rules)));
  ok(razz_hand_view(hand, in.number(-1, 7), in.sized(view)));
  ok(razz_hand_event_count(hand, in.or_null(&count)));
  ok(razz_hand_event(hand, in.number(-2, 7), in.chips(0, 60), in.sized(event)));
  ok(razz_hand_view_json(hand, in.number(-1, 7), text.data(), text.size(), in.or_null(&count)));
  ok(razz_hand_save(hand, in.or_null(text.data()), text.size(), &count));
  ok(razz_hand_result(hand, in.sized(result)));
  for (const std::int64_t payoff : result.payoffs) result.rake += payoff;
  require(result.rake == 0, "chips were made or lost");
}

razz_hand* another(Input& in, const razz_hand* hand) {
  razz_hand* made = nullptr;
  const std::string text = in.text(saved(hand));
  switch (in.byte() % 3) {
    case 0: ok(razz_hand_copy(hand, in.or_null(&made))); break;
    case 1: ok(razz_hand_sample(hand, in.number(-1, 7), in.byte(), in.or_null(&made))); break;
    default: ok(razz_hand_restore(in.or_null(text.data()), text.size(), in.or_null(&made)));
  }
  return made;
}

void equity(Input& in) {
  const std::array texts{in.text("A23"), in.text("([A-8]x)5"), in.text("KQQ"), in.text("7")};
  const std::array hands{in.or_null(texts[0].c_str()), texts[1].c_str(), texts[2].c_str()};
  const int players = in.rarely() ? 9 : 2 + in.byte() % 2;
  razz_equity_options options{.dead = in.or_null(texts[3].c_str()),
                              .samples = in.rarely() ? -1 : 1 + in.byte(),
                              .seeded = 1,
                              .method = players == 2 ? in.number(0, 2) : RAZZ_METHOD_SAMPLE,
                              .threads = in.number(0, 2)};
  razz_equity_result result{};
  ok(razz_equity(in.or_null(hands.data()), players, in.sized(options), in.sized(result)));
}

void ranges(Input& in) {
  std::array<double, RAZZ_HOLES> weights{};
  std::vector<double> chances(RAZZ_WORST_LOW + 1);
  std::vector<char> text(in.byte());
  std::size_t length = 0;
  double chance = 0;
  ok(razz_parse_range(in.text("8-8-!,KK@5%").c_str(), in.or_null("5"), in.or_null(weights.data())));
  weights[in.byte() % RAZZ_HOLES] = in.number(0, 9);
  ok(razz_format_range(in.or_null(weights.data()), text.data(), text.size(), in.or_null(&length)));
  ok(razz_lows(in.text("(A2,33)4 5 K").c_str(), in.or_null("K"), in.or_null(chances.data())));
  ok(razz_lows_at_most(in.or_null(chances.data()), in.text("86").c_str(), in.or_null(&chance)));
}

void study(Input& in, const razz_solution* solution) {
  razz_solve_result result{};
  const auto node = std::make_unique<razz_solution_node>();
  ok(razz_solution_result(solution, in.sized(result)));
  ok(razz_solution_at(solution, in.text(std::string(in.byte() % 4, 'c')).c_str(), nullptr,
                      in.sized(*node)));
  std::size_t length = 0;
  if (razz_solution_save(solution, nullptr, 0, &length) != RAZZ_TOO_SMALL) return;
  std::vector<char> bytes(length - (in.rarely() ? 1 : 0));
  ok(razz_solution_save(solution, in.or_null(bytes.data()), bytes.size(), &length));
  razz_solution* loaded = nullptr;
  ok(razz_solution_load(in.or_null(bytes.data()), bytes.size(), in.or_null(&loaded)));
  razz_solution_free(loaded);
}

void solve(Input& in) {
  razz_rules rules = rules_from(in);
  const bool by_network = in.byte() > 200;
  rules.max_bets = by_network ? 3 : in.number(1, 2);
  rules.uncapped_heads_up = 0;
  const std::string last = by_network ? "" : " 2";
  const std::array texts{in.text("(A2,33)5 K 7" + last), in.text("(A3)6 8 Q" + last), in.text("r")};
  const std::array hands{in.or_null(texts[0].c_str()), texts[1].c_str()};
  std::vector<float> grid(std::size_t{3} * RAZZ_HOLES, 0.5F);
  for (std::size_t row = 0; row < RAZZ_HOLES; ++row) grid[3 * row + 2] = 0;
  const razz_lock lock{in.or_null(texts[2].c_str()), nullptr, in.or_null(grid.data()),
                       in.rarely() ? 90U : 91U};
  razz_solve_options options{.pot = in.chips(1, 200),
                             .stacks = {in.chips(0, 99), in.chips(0, 99)},
                             .accuracy = 1.0 * in.number(1, 1),
                             .locks = in.or_null(&lock),
                             .lock_count = in.byte() % 2U,
                             .threads = in.number(0, 2),
                             .method = by_network ? RAZZ_SOLVE_NETWORK : in.number(0, 1)};
  std::int64_t count = 0;
  razz_solution* solution = nullptr;
  ok(razz_tree_size(hands.data(), in.sized(rules), in.sized(options), in.or_null(&count), &count));
  ok(razz_solve(in.or_null(hands.data()), in.sized(rules), in.sized(options),
                in.or_null(&solution)));
  study(in, solution);
  razz_solution_free(solution);
}

// Made once, since even the shortest training clears a great deal of memory.
const razz_strategy* trained() {
  static const razz_strategy* const kStrategy = [] {
    razz_rules rules{.size = sizeof rules};
    const razz_train_options options{
        .size = sizeof options, .deals = 3, .seeded = 1, .players = {3}};
    razz_strategy* strategy = nullptr;
    require(ok(razz_default_rules(10, &rules)) && ok(razz_train(&rules, &options, &strategy)),
            "no training");
    return strategy;
  }();
  return kStrategy;
}

void ask_strategy(Input& in, const razz_hand* hand) {
  razz_strategy* searching = nullptr;
  if (in.rarely())
    ok(razz_strategy_with_search(in.or_null(trained()), 0.5 * in.number(1, 2),
                                 in.or_null(&searching)));
  if (searching == nullptr && in.rarely()) {
    const std::array<double, 5> setting{0.5 * in.number(-2, 2), 0, 0.25 * in.number(0, 4)};
    ok(razz_strategy_with_style(in.or_null(trained()), in.or_null(setting.data()), setting.data(),
                                in.or_null(setting.data()), in.or_null(&searching)));
  }
  const razz_strategy* const strategy = searching != nullptr ? searching : in.or_null(trained());
  std::int32_t action = 0;
  std::size_t rows = 0;
  std::vector<float> chances(3);
  std::vector<float> grid(std::size_t{3} * RAZZ_MAX_ROWS);
  if (ok(razz_strategy_decide(strategy, hand, in.or_null(&action))) &&
      ok(razz_strategy_policy(strategy, hand, in.or_null(chances.data())))) {
    require(chances[action] > 0, "an action that has no chance");
  }
  if (in.byte() < 32)
    ok(razz_strategy_grid(strategy, hand, in.or_null(grid.data()), in.or_null(&rows)));
  razz_strategy_free(searching);
}

void train_and_measure(Input& in) {
  razz_rules rules = rules_from(in);
  razz_train_options options{.deals = in.rarely() ? -1 : 1,
                             .seeded = 1,
                             .threads = in.number(1, 2),
                             .players = {in.number(0, 8), in.number(0, 8)},
                             .has_opponent = in.number(0, 1),
                             .built_in = in.number(0, 3),
                             .strategy = in.byte() < 128 ? trained() : nullptr,
                             .start = in.rarely() ? trained() : nullptr,
                             .stack = in.number(0, 30)};
  razz_strategy* strategy = nullptr;
  ok(razz_train(in.sized(rules), in.sized(options), in.or_null(&strategy)));
  razz_exploit_options how{.hands = in.rarely() ? -1 : 1,
                           .seed = in.byte(),
                           .seeded = 1,
                           .street = in.rarely() ? 4 : 7,
                           .built_in = in.number(0, 4)};
  razz_exploit_result result{};
  ok(razz_exploitability(strategy, in.sized(rules), in.sized(how), in.sized(result)));

  std::size_t length = 0;
  if (razz_strategy_save(strategy, nullptr, 0, &length) == RAZZ_TOO_SMALL) {
    std::vector<char> bytes(length - (in.rarely() ? 1 : 0));
    ok(razz_strategy_save(strategy, in.or_null(bytes.data()), bytes.size(), &length));
    razz_strategy_free(std::exchange(strategy, nullptr));
    ok(razz_strategy_load(in.or_null(bytes.data()), bytes.size(), in.or_null(&strategy)));
  }
  razz_strategy_free(strategy);
}

void simulate(Input& in) {
  razz_rules rules = rules_from(in);
  razz_simulation_options options{.hands = in.rarely() ? -1 : 1 + in.byte() % 24,
                                  .first_hand = in.chips(0, 24),
                                  .seeded = 1,
                                  .duplicate = in.number(0, 1),
                                  .threads = 1,
                                  .players = in.number(2, 8)};
  for (int seat = 0; seat < RAZZ_MAX_SEATS; ++seat) {
    options.stacks[seat] = in.chips(1, 200);
    options.built_in[seat] = in.number(0, 4);
    if (in.byte() >= 208) options.strategy[seat] = trained();
  }
  options.context[0] = options.progress_context = &in;
  // A short size may cover a function but not its context, which is then null.
  options.decide[0] = [](const razz_view* /*view*/, void* input) {
    constexpr int kCall = RAZZ_CALL;
    return input == nullptr ? kCall : static_cast<Input*>(input)->number(kCall, kCall);
  };
  options.progress = [](std::int64_t, std::int64_t, void* input) {
    return input == nullptr ? 0 : static_cast<Input*>(input)->number(0, 0);
  };
  const std::string cards = in.text(in.byte() < 128 ? "(8-8-)3 x Ks" : "As A 2");
  if (in.byte() >= 192) options.cards[in.byte() % 3] = options.cards[in.byte() % 2] = cards.c_str();
  for (int part = in.byte() % 8; part < 3; ++part) options.by[part] = in.number(0, 6);
  options.group = [](const razz_group* group, void* /*context*/) {
    require(group->won <= group->hands, "a group won more hands than it had");
  };
  razz_simulation_result result{};
  ok(razz_simulate(in.sized(rules), in.sized(options), in.sized(result)));
  for (const std::int64_t net : result.net) result.rake += net;
  require(result.rake == 0, "chips were made or lost");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  razz_hand* hand = nullptr;
  Room room;
  const auto take = [&hand](razz_hand* next) {
    if (next != nullptr) razz_hand_free(std::exchange(hand, next));
  };
  for (Input in({data, size}); !in.empty();) {
    const int choice = in.byte();
    if (choice >= 252) (choice % 2 == 0 ? solve : ranges)(in);  // seldom, as they take longest
    if (choice == 250) advise_on_a_spot(in);
    if (choice == 249) advise_in(in, hand);
    if (choice == 251 && in.rarely()) train_and_measure(in);
    switch (choice % 14) {
      case 0: take(deal(in)); break;
      case 1: take(another(in, hand)); break;
      case 2: rank(in); break;
      case 3: equity(in); break;
      case 4: simulate(in); break;
      case 5: ask_strategy(in, in.or_null(hand)); break;
      case 6: look(in, in.or_null(hand)); break;
      case 7: take_steps(in, kHandSteps, in.or_null(hand)); break;
      case 8:
      case 9:
      case 10: room.call(in); break;
      case 11: in.byte() < 128 ? take(room.hand(in)) : play_tournaments(in); break;
      default: act(in, in.or_null(hand));
    }
  }
  razz_hand_free(hand);
  return 0;
}
