// The solver.
#include <algorithm>
#include <memory>
#include <span>

#include "analysis/view_solution.hpp"
#include "capi/boundary.hpp"
#include "capi/players.hpp"
#include "formats/solution.hpp"
#include "subgame/node.hpp"

using namespace razz;
using namespace razz::capi;

struct razz_solution {
  std::shared_ptr<const detail::Solved> solved;
};

namespace {

static_assert(RAZZ_MAX_ROWS == detail::kLastRows);

const detail::Solved& solved_in(const razz_solution* solution) {
  return *given(solution, "solution")->solved;
}

std::vector<std::string> hands_from(const char* const* hands) {
  return {std::string(text_of(given(hands, "hands")[0], "a hand")),
          std::string(text_of(hands[1], "a hand"))};
}

SolveLock lock_from(const razz_lock& in) {
  if (in.rows != RAZZ_HOLES && in.rows != RAZZ_MAX_ROWS) {
    throw Error("a lock's rows must be 91, or 1183 on seventh street; not " +
                std::to_string(in.rows));
  }
  SolveLock lock{std::string(text_of(in.line, "a lock's line")), ActionGrid(in.rows),
                 std::string(text_or_none(in.cards))};
  std::memcpy(lock.grid.data(), given(in.grid, "a lock's grid"), in.rows * sizeof lock.grid[0]);
  return lock;
}

SolveOptions options_from(const Rules& rules, const razz_solve_options* options) {
  const razz_solve_options in = read(options, "options");
  detail::check_range("method", in.method, RAZZ_SOLVE_AUTO, RAZZ_SOLVE_NETWORK);
  SolveOptions out{.pot = in.pot,
                   .dead = std::string(text_or_none(in.dead)),
                   .rules = rules,
                   .threads = in.threads,
                   .progress = progress_from(in.progress, in.progress_context),
                   .method = static_cast<SolveMethod>(in.method)};
  if (in.stacks[0] != 0 || in.stacks[1] != 0) out.stacks = {in.stacks[0], in.stacks[1]};
  if (in.accuracy != 0) out.accuracy = in.accuracy;
  for (std::size_t i = 0; i < in.lock_count; ++i)
    out.locks.push_back(lock_from(given(in.locks, "locks")[i]));
  return out;
}

}  // namespace

razz_status razz_tree_size(const char* const* hands, const razz_rules* rules,
                           const razz_solve_options* options, int64_t* decisions, int64_t* memory) {
  return guard([&] {
    given(memory, "memory");
    const TreeSize size = tree_size(hands_from(hands), options_from(rules_from(rules), options));
    *given(decisions, "decisions") = size.decisions;
    *memory = size.memory;
  });
}

razz_status razz_solve(const char* const* hands, const razz_rules* rules,
                       const razz_solve_options* options, razz_solution** solution) {
  return guard([&] {
    given(solution, "solution");
    *solution = new razz_solution{
        detail::solve_spot(hands_from(hands), options_from(rules_from(rules), options))};
  });
}

razz_status razz_solve_view(const char* view, size_t length, const razz_advice_options* table,
                            const razz_solve_options* options, razz_solution** solution) {
  return guard([&] {
    given(solution, "solution");
    const SolveOptions own = options_from(Rules(), options);
    auto problem = detail::problem_at(Snapshot::from_json({given(view, "view"), length}),
                                      advice_options_from(read(table, "table")), own, [] {});
    *solution = new razz_solution{detail::solve_problem(std::move(problem), own.progress)};
  });
}

razz_status razz_solution_line(const razz_solution* solution, char* text, size_t capacity,
                               size_t* length) {
  return guard(
      [&] { write_text(solved_in(solution).problem->line.value_or(""), text, capacity, length); });
}

// NOLINTNEXTLINE(misc-const-correctness): as with `free`
void razz_solution_free(razz_solution* solution) { delete solution; }

razz_status razz_solution_result(const razz_solution* solution, razz_solve_result* result) {
  return guard([&] {
    const detail::cfr::Convergence& convergence = solved_in(solution).convergence;
    write(razz_solve_result{0,
                            {convergence.values[0], convergence.values[1]},
                            convergence.exploitability,
                            convergence.iterations,
                            convergence.converged ? 1 : 0,
                            static_cast<std::int32_t>(solved_in(solution).problem->options.method)},
          result, "result");
  });
}

razz_status razz_solution_at(const razz_solution* solution, const char* line, const char* cards,
                             razz_solution_node* node) {
  return guard([&] {
    check_size(node, "node");
    const SolutionNode found =
        detail::node_at(solved_in(solution), text_of(line, "line"), text_or_none(cards), {}).node;
    const std::size_t rows = found.strategy.size();
    razz_solution_node out{.pot = found.pot,
                           .actor = found.actor,
                           .street = found.street,
                           .legal_actions = found.legal_actions.bits(),
                           .rows = static_cast<std::int32_t>(rows)};
    std::memcpy(out.strategy, found.strategy.data(), rows * sizeof out.strategy[0]);
    std::memcpy(out.action_values, found.action_values.data(), rows * sizeof out.action_values[0]);
    for (const int player : {0, 1}) std::ranges::copy(found.ranges[player], out.ranges[player]);
    write(out, node, "node");
  });
}

razz_status razz_solution_save(const razz_solution* solution, void* bytes, size_t capacity,
                               size_t* length) {
  return guard([&] {
    if (capacity > 0) given(bytes, "bytes");
    *given(length, "length") = detail::saved_size(solved_in(solution));
    if (capacity < *length)
      throw Failure(RAZZ_TOO_SMALL, "the solution needs " + std::to_string(*length) + " bytes");
    char* next = static_cast<char*>(bytes);
    detail::write_solution(solved_in(solution), [&next](std::string_view part) {
      next = std::ranges::copy(part, next).out;
    });
  });
}

razz_status razz_solution_load(const void* bytes, size_t length, razz_solution** solution) {
  return guard([&] {
    given(solution, "solution");
    *solution = new razz_solution{detail::read_solution(
        detail::source_from({static_cast<const char*>(given(bytes, "bytes")), length}))};
  });
}
