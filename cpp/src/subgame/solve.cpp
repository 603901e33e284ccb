#include "razz/solve.hpp"

#include "subgame/node.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"

namespace razz {
namespace detail {

Problem::Problem(std::vector<std::string> asked, const SolveOptions& given)
    : hands(std::move(asked)),
      options(given),
      checked(given.locks),
      spot_game(spot_of(hands, given), [this](auto cards) { return checked.unmerged(cards); }),
      locks(checked.in(spot_game)) {
  options.progress = nullptr;
}

std::shared_ptr<const Solved> solve_spot(const std::vector<std::string>& hands,
                                         const SolveOptions& options) {
  cfr::check_accuracy(options.accuracy);
  check_range("threads", options.threads, 0, kMaxThreads);
  auto solved = std::make_shared<Solved>(std::make_unique<Problem>(hands, options), true);
  const double tolerance = options.accuracy * static_cast<double>(options.pot);
  solved->convergence = cfr::converge(solved->solver, tolerance, options.threads, options.progress);
  return solved;
}

}  // namespace detail

Solution solve(const std::vector<std::string>& hands, const SolveOptions& options) {
  return Solution(detail::solve_spot(hands, options));
}

TreeSize tree_size(const std::vector<std::string>& hands, const SolveOptions& options) {
  const detail::Problem problem(hands, options);
  const detail::cfr::Size size = size_of(problem.spot_game.game, problem.locks);
  return {static_cast<std::int64_t>(size.decisions),
          static_cast<std::int64_t>(memory_for(size, problem.precision()))};
}

std::array<double, 2> Solution::values() const { return solved_->convergence.values; }
double Solution::exploitability() const { return solved_->convergence.exploitability; }
std::int64_t Solution::iterations() const { return solved_->convergence.iterations; }
bool Solution::converged() const { return solved_->convergence.converged; }

SolutionNode Solution::at(std::string_view line, std::string_view cards) const {
  return detail::node_at(*solved_, line, cards, {}).node;
}

}  // namespace razz
