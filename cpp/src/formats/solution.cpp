// A solution's saved form: the spot as it was asked for, how far it converged, and then the
// strategy.
//
// The strategy's order owes nothing to how the solver lays it out. Each deal comes before those
// that follow it, which go by the first hand's card and then the second's. In a deal come the first
// hand's decisions and then the second's, by line, with fold before call before raise. A decision
// has a row for each legal action, and in that a weight for each hand, in the order of a grid.
#include "formats/solution.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "equity/notation.hpp"
#include "formats/fields.hpp"
#include "razz/error.hpp"
#include "tree/line.hpp"

namespace razz::detail {
namespace {

using cfr::RegretLayout;

// As in PNG, a copy that is taken for text spoils this.
constexpr std::string_view kSolutionSignature = "\x89razz solution\r\n";
constexpr std::uint32_t kSolutionVersion = 1;

[[noreturn]] void refuse(const std::string& what) { throw Error("it is damaged: " + what); }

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
  const cfr::Convergence& convergence = solved.convergence;
  for (const double chips :
       {convergence.values[0], convergence.values[1], convergence.exploitability}) {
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
  return std::make_unique<Problem>(std::move(hands), options);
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

std::uint64_t size_of_averages(const Problem& problem) {
  return size_of(problem.spot_game.game, {}).weights * width_of(problem.precision());
}

}  // namespace

std::uint64_t saved_size(const Solved& solved) {
  return ChecksummedWriter::size_of(kSolutionSignature,
                                    heading_of(solved).size() + size_of_averages(*solved.problem));
}

void write_solution(const Solved& solved, const ByteSink& sink) {
  const std::string heading = heading_of(solved);
  ChecksummedWriter file(sink, kSolutionSignature, kSolutionVersion,
                         heading.size() + size_of_averages(*solved.problem));
  file.write(heading);
  const bool is_half = solved.problem->precision() == cfr::Precision::half;
  (is_half ? write_averages<std::uint16_t> : write_averages<float>)(solved, file);
  file.finish();
}

std::shared_ptr<const Solved> read_solution(const ByteSource& source) {
  try {
    ChecksummedReader file(source, kSolutionSignature, kSolutionVersion);
    const std::string rules = file.text();
    std::unique_ptr<const Problem> problem = problem_in(file, json::rules_alone_from(rules));
    cfr::Convergence convergence = convergence_in(file);
    convergence.converged = !json::Value::parse(rules).has("stalled");
    if (file.left() != size_of_averages(*problem)) refuse("its strategy does not fit its spot");
    auto solved = std::make_shared<Solved>(std::move(problem), false);
    solved->convergence = convergence;
    const bool is_half = solved->problem->precision() == cfr::Precision::half;
    (is_half ? read_averages<std::uint16_t> : read_averages<float>)(file, *solved);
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
