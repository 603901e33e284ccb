#include "cfr/round_batch.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#include "cfr/card_removal.hpp"

namespace razz::detail::cfr {
namespace {

using Kind = TreeNode::Kind;
constexpr int kCall = 1;

std::vector<int> rounds_after(const RoundBatch& batch, int opener) {
  std::vector<int> rounds;
  for (const RoundBatch::Lane& lane : batch.lanes) {
    for (const TreeNode& node : lane.round->nodes) {
      if (node.kind == Kind::exit) rounds.push_back(node.rounds[opener]);
    }
  }
  return rounds;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the streets, or than one street's actions

// `deals` are all those that the batch serves.
RoundBatch batch_of(const Tree& tree, std::span<const int> rounds,
                    std::span<const Deal* const> deals) {
  RoundBatch batch;
  for (const int number : rounds) {
    const Round& round = tree.rounds[number];
    batch.lanes.push_back({&round, batch.rows, batch.exits});
    for (const int player : {0, 1}) batch.rows[player] += round.rows[player];
    batch.exits += round.exits;
  }
  for (const int opener : {0, 1}) {
    std::vector<const Deal*> later;
    for (const Deal* deal : deals) {
      for (const Deal& next : deal->next) {
        if (next.opener == opener) later.push_back(&next);
      }
    }
    if (later.empty()) continue;
    const std::vector<int> following = rounds_after(batch, opener);
    for (std::size_t first = 0; first < following.size(); first += kLanes) {
      const std::size_t count = std::min(kLanes, following.size() - first);
      batch.next[opener].push_back(
          batch_of(tree, std::span(following).subspan(first, count), later));
    }
  }
  return batch;
}

// A value is what the player wins from then on, so that a fold is worth 0 and needs no terminal.
class ProgramWriter {
 public:
  ProgramWriter(const RoundBatch& batch, int player, double unit, std::optional<Place> probe)
      : batch_(&batch), player_(player), unit_(unit), probe_(probe) {}

  OwnedProgram write() {
    // An exit's terminal has the exit's number, which is also its lane in the next street's
    // batches.
    program_.terminals.resize(batch_->exits);
    program_.ties.resize(sixteens(batch_->exits));
    for (lane_ = 0; lane_ < static_cast<int>(batch_->lanes.size()); ++lane_) {
      // A short stack can leave the bring-in as the only action, and so nothing to learn.
      const bool is_forced = node(0).kind == Kind::decision && node(0).actions() == 1;
      const Program::Result result =
          visit(is_forced ? node(0).next[kCall] : 0, 1 + lane_, node(0).stacks[player_]);
      if (!probe_) program_.results[lane_] = result;
      if (is_forced && probe_ == Place{lane_, 0}) program_.results[kCall] = result;
    }
    program_.terminals.resize(sixteens(program_.terminals.size()) * kLanes);
    program_.ties.resize(program_.terminals.size() / kLanes);

    // Only now is it known where the player's own nodes' slots begin.
    const auto first = static_cast<std::uint32_t>(1 + program_.terminals.size());
    const auto place = [first](std::span<std::uint32_t> slots) {
      for (std::uint32_t& slot : slots) slot = slot >= kChoice ? slot - kChoice + first : slot;
    };
    for (Program::PlayerNode& choice : program_.player_nodes) {
      for (auto& sum : choice.sum) place(sum);
    }
    for (Program::Result& result : program_.results) place(result.sum);
    program_.slots = std::max<std::size_t>(reach_slots_, first + program_.player_nodes.size());
    return std::move(program_);
  }

 private:
  static constexpr std::uint32_t kChoice = 1U << 31;

  [[nodiscard]] const TreeNode& node(int index) const { return batch_->node({lane_, index}); }
  [[nodiscard]] float in_units(double chips) const { return static_cast<float>(chips / unit_); }
  [[nodiscard]] bool is_choice(int index) const {
    return node(index).kind == Kind::decision && node(index).actor == player_;
  }
  [[nodiscard]] std::uint32_t lock_at(int index) const {
    const auto found = batch_->locks.find({lane_, index});
    return found == batch_->locks.end() ? kUnlocked : found->second;
  }

  // The slots whose sum is the value at a node, less what the player has put in since `stack`.
  // `reach` is the slot of the opponent's reach there.
  Program::Result visit(int index, std::uint32_t reach, Chips stack) {
    std::array<int, 3> leads_to{kNowhere, index, kNowhere};
    Program::Terminal terminal{.from = {0, reach, 0}};
    if (node(index).kind == Kind::decision && !is_choice(index)) {
      leads_to = node(index).next;
      program_.opponent_nodes.push_back({static_cast<std::uint32_t>(node(index).actions()),
                                         batch_->row({lane_, index}), lock_at(index), reach,
                                         reach_slots_});
      for (int action = 0; action < 3; ++action) {
        terminal.from[action] = leads_to[action] == kNowhere ? 0 : reach_slots_++;
      }
    }

    Program::Result result{};
    std::size_t player_nodes = 0;
    for (int action = 0; action < 3; ++action) {
      const int next = leads_to[action];
      if (next == kNowhere) continue;
      const Chips prize = node(next).is_leaf ? 0 : node(next).prize;
      const Chips gain = node(next).stacks[player_] + prize - stack;
      terminal.payoff[action] = in_units(static_cast<double>(gain));
      if (is_choice(next)) result.sum[++player_nodes] = choose(next, terminal.from[action]);
    }
    result.sum[0] = add(terminal, leads_to[kCall]);
    return result;
  }

  std::uint32_t add(Program::Terminal terminal, int after_call) {
    const TreeNode& end = node(after_call);
    if (end.kind != Kind::exit) {
      if (std::ranges::count(terminal.payoff, 0.0F) == 3) return 0;
      program_.terminals.push_back(terminal);
      return static_cast<std::uint32_t>(program_.terminals.size());
    }
    const std::uint32_t exit = batch_->exit({lane_, after_call});
    const auto prize = static_cast<double>(end.prize);
    terminal.contingent = end.is_showdown() ? in_units(-prize) : 1;
    program_.terminals[exit] = terminal;
    if (prize > 0) {
      program_.ties[exit / kLanes].lane[exit % kLanes] =
          static_cast<float>(1 - end.split[player_] / prize);
    }
    return 1 + exit;
  }

  std::uint32_t choose(int index, std::uint32_t reach) {
    const bool is_probed = probe_ == Place{lane_, index};
    Program::PlayerNode choice{0, batch_->row({lane_, index}), lock_at(index)};
    for (int action = 0; action < 3; ++action) {
      const int next = node(index).next[action];
      if (next == kNowhere) continue;
      const Program::Result value = visit(next, is_probed ? 1 : reach, node(index).stacks[player_]);
      assert(value.sum[2] == 0);
      std::copy_n(value.sum, 2, choice.sum[choice.actions++]);
      if (is_probed) program_.results[action] = value;
    }
    program_.player_nodes.push_back(choice);
    return kChoice + static_cast<std::uint32_t>(program_.player_nodes.size() - 1);
  }

  const RoundBatch* batch_;
  int player_;
  double unit_;
  std::optional<Place> probe_;
  int lane_ = 0;
  std::uint32_t reach_slots_ = 1 + kLanes;  // the slots so far
  OwnedProgram program_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

Program OwnedProgram::program() const {
  return {list_of(opponent_nodes), list_of(terminals), list_of(player_nodes), results.data()};
}

RoundBatch RoundBatch::first_of(const Game& game) {
  return batch_of(game.tree, std::array{game.tree.first()}, std::array{&game.deal});
}

void RoundBatch::make_lockable(Place place) {
  std::uint32_t& count = lock_rows[node(place).actor];
  if (locks.emplace(place, count).second) count += node(place).actions() + 1;
}

OwnedProgram RoundBatch::program_for(int player, double unit, std::optional<Place> probe) const {
  return ProgramWriter(*this, player, unit, probe).write();
}

}  // namespace razz::detail::cfr
