#include "razz/solve.hpp"

#include "razz/error.hpp"
#include "subgame/node.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"
#include "tree/line.hpp"

namespace razz {
namespace detail {

namespace {

SolveOptions settled(SolveOptions options, int street) {
  options.progress = nullptr;
  if (options.method == SolveMethod::automatic)
    options.method = street < 5 ? SolveMethod::network : SolveMethod::exact;
  if (options.method == SolveMethod::exact && street < 5) {
    throw Error("the exact method begins on fifth street, and this is " + street_name(street) +
                ": use the network");
  }
  if (options.method == SolveMethod::network && street > 5) {
    throw Error("the network method ends on fifth street, and this is " + street_name(street) +
                ": the exact one is as quick here");
  }
  return options;
}

void check_coverage(const SpotGame& game) {
  const std::string gap = gap_in_coverage(game.spot, game.game.tree);
  if (gap.empty()) return;
  throw Error("the value networks were not trained for " + gap +
              ": such a game can be solved only from fifth street on, by the exact method");
}

}  // namespace

Problem::Problem(const std::vector<std::string>& asked, const SolveOptions& given)
    : Problem(asked, given, spot_of(asked, given), std::nullopt) {}

Problem::Problem(std::vector<std::string> asked, const SolveOptions& given, const Spot& spot,
                 std::optional<std::string> to_view)
    : hands(std::move(asked)),
      options(settled(given, spot.street)),
      line(std::move(to_view)),
      checked(given.locks),
      spot_game(spot, options.method == SolveMethod::exact ? Depth::hand : Depth::street,
                [this](auto cards) { return checked.unmerged(cards); }),
      locks(checked.in(spot_game)) {}

Solved::Solved(std::unique_ptr<const Problem> asked, bool learns,
               const value::ValueNetwork* network)
    : problem(std::move(asked)),
      leaves(leaves_for(problem->spot_game, network)),
      solver(problem->spot_game.game, problem->locks, problem->spot_game.precision(), learns,
             leaves.get()) {}

void check_effort(const SolveOptions& options) {
  cfr::check_accuracy(options.accuracy);
  check_range("threads", options.threads, 0, kMaxThreads);
}

std::shared_ptr<const Solved> solve_problem(
    std::unique_ptr<const Problem> problem,
    const std::function<void(std::int64_t, std::int64_t)>& progress,
    const value::ValueNetwork* network) {
  check_coverage(problem->spot_game);
  auto solved = std::make_shared<Solved>(std::move(problem), true, network);
  const SolveOptions& options = solved->problem->options;
  solved->convergence = cfr::solve(solved->solver, options.accuracy, options.threads, progress);
  return solved;
}

std::shared_ptr<const Solved> solve_spot(const std::vector<std::string>& hands,
                                         const SolveOptions& options) {
  check_effort(options);
  return solve_problem(std::make_unique<Problem>(hands, options), options.progress);
}

TreeSize size_of(const Problem& problem) {
  const SpotGame& game = problem.spot_game;
  check_coverage(game);
  const cfr::Size size = size_of(game.game, problem.locks);
  const std::uint64_t leaves = game.depth == Depth::street ? NetworkLeaves::memory_for(game) : 0;
  return {static_cast<std::int64_t>(size.decisions),
          static_cast<std::int64_t>(memory_for(size, game.precision()) + leaves)};
}

}  // namespace detail

Solution solve(const std::vector<std::string>& hands, const SolveOptions& options) {
  return Solution(detail::solve_spot(hands, options));
}

TreeSize tree_size(const std::vector<std::string>& hands, const SolveOptions& options) {
  return size_of(detail::Problem(hands, options));
}

std::array<double, 2> Solution::values() const { return solved_->convergence.values; }
SolveMethod Solution::method() const { return solved_->problem->options.method; }
std::string Solution::line() const { return solved_->problem->line.value_or(""); }
double Solution::exploitability() const { return solved_->convergence.exploitability; }
std::int64_t Solution::iterations() const { return solved_->convergence.iterations; }
bool Solution::converged() const { return solved_->convergence.converged; }

SolutionNode Solution::at(std::string_view line, std::string_view cards) const {
  return detail::node_at(*solved_, line, cards, {}).node;
}

}  // namespace razz
