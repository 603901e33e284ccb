// A solution's saved form: the spot as it was asked for, how far it converged, and then the
// strategy.
//
// The strategy's order owes nothing to how the solver lays it out. Each deal comes before those
// that follow it, which go by the first hand's card and then the second's. In a deal come the first
// hand's decisions and then the second's, by line, with fold before call before raise. A decision
// has a row for each legal action, and in that a weight for each hand, in the order of a grid.
//
// Version 2 is for a network's solution, or one from a view. After the locks it has the method, the
// accuracy, and for a view its line, its ranges, and any betting before the pot became heads-up.
// After a network's strategy come each leaf's gains, so that it opens alike under later networks.
#include "formats/solution.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "equity/notation.hpp"
#include "formats/fields.hpp"
#include "razz/error.hpp"
#include "subgame/path.hpp"
#include "tree/line.hpp"

namespace razz::detail {
namespace {

using cfr::RegretLayout;

// As in PNG, a copy that is taken for text spoils this.
constexpr std::string_view kSolutionSignature = "\x89razz solution\r\n";
constexpr std::uint32_t kSolutionVersion = 2;

[[noreturn]] void refuse(const std::string& what) { throw Error("it is damaged: " + what); }

// The first that can hold it.
std::uint32_t version_for(const Problem& problem) {
  return problem.options.method == SolveMethod::network || problem.line ? 2 : 1;
}

void append_additions(std::string& bytes, const Problem& problem) {
  const auto number = [&bytes](std::uint64_t value) { append_number(bytes, value, 8); };
  const auto reals = [&](std::span<const double> values) {
    for (const double value : values) number(std::bit_cast<std::uint64_t>(value));
  };
  const Spot& spot = problem.spot_game.spot;
  number(problem.options.method == SolveMethod::network ? 1 : 0);
  reals({&problem.options.accuracy, 1});
  number(problem.line ? 1 : 0);
  if (!problem.line) return;
  append_text(bytes, *problem.line);
  for (const Spot::Player& player : spot.players) {
    reals(player.weights);
    number(player.by_last_card.size());
    reals(player.by_last_card);
  }
  number(spot.multiway ? spot.multiway->stacks.size() : 0);
  if (!spot.multiway) return;
  for (const Chips stack : spot.multiway->stacks) number(stack);
  number(spot.multiway->pot);
  number(spot.multiway->opener);
  std::string letters;
  for (const Action action : spot.multiway->actions)
    letters += kActionLetters[static_cast<int>(action)];
  append_text(bytes, letters);
}

std::uint64_t number_up_to(ChecksummedReader& file, std::uint64_t most) {
  const std::uint64_t number = file.number(8);
  if (number > most) refuse("a number is out of range");
  return number;
}

void read_weights(ChecksummedReader& file, std::span<double> weights) {
  for (double& weight : weights) {
    weight = std::bit_cast<double>(file.number(8));
    if (std::isnan(weight) || weight < 0 || weight > 1) refuse("a range's weight is out of range");
  }
}

void read_betting(ChecksummedReader& file, Spot& spot) {
  for (Spot::Player& player : spot.players) {
    read_weights(file, player.weights);
    player.by_last_card.resize(number_up_to(file, spot.street == 7 ? kLastRows : 0));
    if (player.by_last_card.size() % kLastRows != 0) refuse("a range has the wrong size");
    read_weights(file, player.by_last_card);
  }
  MultiwayBetting multiway{.stacks = std::vector<Chips>(number_up_to(file, kMaxSeats))};
  if (multiway.stacks.empty()) return;
  for (Chips& stack : multiway.stacks) stack = static_cast<Chips>(number_up_to(file, kMaxStack));
  multiway.pot = static_cast<Chips>(number_up_to(file, kMaxSeats * kMaxStack));
  multiway.opener = static_cast<int>(number_up_to(file, multiway.stacks.size() - 1));
  multiway.actions = Line(file.text()).actions();
  const std::optional<Betting> betting = betting_after(multiway, spot.rules, spot.street);
  if (!betting || betting->pot() != spot.pot) refuse("its betting does not lead to its spot");
  spot.multiway = std::move(multiway);
}

std::string heading_of(const Solved& solved) {
  const SolveOptions& options = solved.problem->options;
  std::string bytes;
  const auto number = [&bytes](std::uint64_t value) { append_number(bytes, value, 8); };
  const auto text = [&bytes](std::string_view value) { append_text(bytes, value); };
  std::vector<json::Field> marks;
  if (!solved.convergence.converged) marks.emplace_back("stalled", json::flag(true));
  text(json::of_rules_alone(options.rules, marks));
  for (const std::string& hand : solved.problem->hands)
    text(spelt_plainly(hand, Parsing::as_meant));
  text(options.dead);
  number(options.pot);
  for (const Chips stack : solved.problem->spot_game.spot.stacks) number(stack);
  number(options.locks.size());
  for (const SolveLock& lock : options.locks) {
    text(without_slashes(lock.line));
    text(lock.cards);
    number(lock.grid.size());
    for (const ActionProbs& row : lock.grid) {
      for (const float chance : row) append_number(bytes, std::bit_cast<std::uint32_t>(chance), 4);
    }
  }
  if (version_for(*solved.problem) > 1) append_additions(bytes, *solved.problem);
  const cfr::Convergence& convergence = solved.convergence;
  for (const double chips : {convergence.values[0], convergence.values[1],
                             solved.leaves ? 0 : convergence.exploitability}) {
    number(std::bit_cast<std::uint64_t>(chips));
  }
  number(convergence.iterations);
  return bytes;
}

std::unique_ptr<const Problem> problem_in(ChecksummedReader& file, const Rules& rules) {
  const auto text = [&file] { return file.text(); };
  const auto chips = [&file] { return static_cast<Chips>(file.number(8)); };
  SolveOptions options{.rules = rules};
  // A file's hands and lines are read as they were when it could first be written.
  std::vector<std::string> hands{text(), text()};
  for (std::string& hand : hands) hand = spelt_plainly(hand, Parsing::literal);
  options.dead = text();
  options.pot = chips();
  options.stacks = {chips(), chips()};
  for (std::uint64_t locks = file.number(8); locks > 0; --locks) {
    SolveLock lock{.line = text(), .cards = text()};
    lock.line = without_slashes(lock.line);
    const std::uint64_t rows = file.number(8);
    if (rows != kHoles && rows != kLastRows) refuse("a lock's grid has the wrong size");
    lock.grid.resize(rows);
    for (ActionProbs& row : lock.grid) {
      for (float& chance : row)
        chance = std::bit_cast<float>(static_cast<std::uint32_t>(file.number(4)));
    }
    options.locks.push_back(std::move(lock));
  }
  options.method = SolveMethod::exact;
  if (file.version() == 1) return std::make_unique<Problem>(hands, options);
  if (number_up_to(file, 1) == 1) options.method = SolveMethod::network;
  options.accuracy = std::bit_cast<double>(file.number(8));
  check_effort(options);
  if (number_up_to(file, 1) == 0) return std::make_unique<Problem>(hands, options);
  Spot spot = spot_of(hands, options);
  const std::string line = file.text();
  read_betting(file, spot);
  auto problem = std::make_unique<Problem>(std::move(hands), options, spot, line);
  if (!walk(problem->spot_game, line, kNowhere).is_whole) refuse("its line leaves its street");
  return problem;
}

cfr::Convergence convergence_in(ChecksummedReader& file) {
  const auto chips = [&file] {
    const auto value = std::bit_cast<double>(file.number(8));
    if (!std::isfinite(value)) refuse("a value is not a number");
    return value;
  };
  const cfr::Convergence convergence{
      {chips(), chips()}, chips(), static_cast<std::int64_t>(file.number(8))};
  if (convergence.exploitability < 0 || convergence.iterations < 0) refuse("a count is negative");
  return convergence;
}

// Calls `use(places)` for each row, with the places of its numbers among the solver's averages.
template <class Use>
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the streets
void for_each_row(const std::vector<const RegretLayout*>& layouts, const Labels& labels,
                  const Use& use) {
  for (const int player : {0, 1}) {
    std::vector<std::size_t> hands(labels.rows[player].size());
    std::iota(hands.begin(), hands.end(), 0);
    std::ranges::sort(hands, {}, [&](std::size_t hand) { return labels.rows[player][hand]; });
    std::vector<std::size_t> places(hands.size());
    for (const RegretLayout* layout : layouts) {
      for (std::size_t i = 0; i < hands.size(); ++i)
        places[i] = layout->place_of(player, hands[i], 0);
      for (std::size_t row = 0; row < layout->batch->rows[player]; ++row)
        use(places, row * cfr::kLanes);
    }
  }
  for (std::size_t deal = 0; deal < labels.next.size(); ++deal) {
    std::vector<const RegretLayout*> later;
    for (const RegretLayout* layout : layouts) {
      for (const RegretLayout& next : layout->next) {
        if (next.chance_node == &layout->chance_node->next[deal]) later.push_back(&next);
      }
    }
    for_each_row(later, labels.next[deal], use);
  }
}

template <class Number>
void write_averages(const Solved& solved, ChecksummedWriter& file) {
  const auto* numbers = reinterpret_cast<const Number*>(solved.solver.averages());
  using Bits = std::conditional_t<sizeof(Number) == 2, std::uint16_t, std::uint32_t>;
  std::string bytes;
  const auto write = [&](const std::vector<std::size_t>& places, std::size_t offset) {
    bytes.resize(places.size() * sizeof(Number));
    char* next = bytes.data();  // NOLINT(misc-const-correctness): it is written through
    for (const std::size_t place : places) {
      const auto bits = std::bit_cast<Bits>(numbers[place + offset]);
      for (std::size_t i = 0; i < sizeof bits; ++i) *next++ = static_cast<char>(bits >> 8 * i);
    }
    file.write(bytes);
  };
  for_each_row({&solved.solver.first_layout()}, solved.problem->spot_game.labels, write);
}

template <class Number>
void read_averages(ChecksummedReader& file, Solved& solved) {
  auto* numbers = reinterpret_cast<Number*>(solved.solver.averages());
  const auto read = [&](const std::vector<std::size_t>& places, std::size_t offset) {
    const std::string bytes = file.take(places.size() * sizeof(Number));
    for (std::size_t i = 0; i < places.size(); ++i) {
      const std::uint64_t bits = number_in({bytes.data() + i * sizeof(Number), sizeof(Number)});
      Number& number = numbers[places[i] + offset];
      if constexpr (sizeof(Number) == 2) {
        number = static_cast<Number>(bits);
      } else {
        number = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        if (!(number >= 0 && number <= 4)) refuse("a weight is out of range");
      }
    }
  };
  for_each_row({&solved.solver.first_layout()}, solved.problem->spot_game.labels, read);
}

void write_gains(const NetworkLeaves& leaves, ChecksummedWriter& file) {
  std::string bytes;
  for (const Both<value::Row>& leaf : leaves.gains) {
    for (const value::Row& row : leaf) {
      for (const float gain : std::span(row.at, kHoles))
        append_number(bytes, std::bit_cast<std::uint32_t>(gain), 4);
    }
  }
  file.write(bytes);
}

void read_gains(ChecksummedReader& file, NetworkLeaves& leaves) {
  for (Both<value::Row>& leaf : leaves.gains) {
    for (value::Row& row : leaf) {
      for (float& gain : std::span(row.at, kHoles)) {
        gain = std::bit_cast<float>(static_cast<std::uint32_t>(file.number(4)));
        if (!(std::abs(gain) <= static_cast<float>(kMaxStack))) refuse("a value is out of range");
      }
    }
  }
}

// Of the strategy, and any gains.
std::uint64_t size_of_numbers(const Problem& problem) {
  const SpotGame& game = problem.spot_game;
  const int leaves = game.depth == Depth::street ? game.game.tree.rounds.back().exits : 0;
  return size_of(game.game, {}).weights * width_of(game.precision()) + 2 * kHoles * 4 * leaves;
}

}  // namespace

std::uint64_t saved_size(const Solved& solved) {
  return ChecksummedWriter::size_of(kSolutionSignature,
                                    heading_of(solved).size() + size_of_numbers(*solved.problem));
}

void write_solution(const Solved& solved, const ByteSink& sink) {
  const std::string heading = heading_of(solved);
  ChecksummedWriter file(sink, kSolutionSignature, version_for(*solved.problem),
                         heading.size() + size_of_numbers(*solved.problem));
  file.write(heading);
  const bool is_half = solved.problem->spot_game.precision() == cfr::Precision::half;
  (is_half ? write_averages<std::uint16_t> : write_averages<float>)(solved, file);
  if (solved.leaves) write_gains(*solved.leaves, file);
  file.finish();
}

std::shared_ptr<const Solved> read_solution(const ByteSource& source) {
  try {
    ChecksummedReader file(source, kSolutionSignature, kSolutionVersion);
    const std::string rules = file.text();
    std::unique_ptr<const Problem> problem = problem_in(file, json::rules_alone_from(rules));
    cfr::Convergence convergence = convergence_in(file);
    convergence.converged = !json::Value::parse(rules).has("stalled");
    if (file.left() != size_of_numbers(*problem)) refuse("its strategy does not fit its spot");
    auto solved = std::make_shared<Solved>(std::move(problem), false);
    solved->convergence = convergence;
    const bool is_half = solved->problem->spot_game.precision() == cfr::Precision::half;
    (is_half ? read_averages<std::uint16_t> : read_averages<float>)(file, *solved);
    if (solved->leaves) {
      read_gains(file, *solved->leaves);
      solved->convergence.exploitability = std::numeric_limits<double>::quiet_NaN();
    }
    return solved;
  } catch (const Error& error) {
    throw Error(std::string("cannot load the solution: ") + error.what(), ErrorCode::bad_save);
  }
}

}  // namespace razz::detail

namespace razz {

void Solution::save(std::ostream& out) const {
  detail::write_solution(*solved_, detail::sink_into(out, "the solution"));
}

Solution Solution::load(std::istream& in) {
  return Solution(detail::read_solution(detail::source_from(in, "the solution")));
}

}  // namespace razz
