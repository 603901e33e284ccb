#include "solve/batch.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#include "solve/removal.hpp"

namespace razz::detail::cfr {
namespace {

using Kind = TreeNode::Kind;
constexpr int kCall = 1;

std::vector<int> rounds_after(const Batch& batch, int opener) {
  std::vector<int> rounds;
  for (const Batch::Lane& lane : batch.lanes) {
    for (const TreeNode& node : lane.round->nodes) {
      if (node.kind == Kind::exit) rounds.push_back(node.rounds[opener]);
    }
  }
  return rounds;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the streets, or than one street's actions

// `deals` are all those that the batch serves.
Batch batch_of(const Tree& tree, std::span<const int> rounds, std::span<const Deal* const> deals) {
  Batch batch;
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

// A value is what the player wins from then on, so that a fold is worth 0 and needs no ending.
class Writer {
 public:
  Writer(const Batch& batch, int player, double unit, std::optional<Place> probe)
      : batch_(&batch), player_(player), unit_(unit), probe_(probe) {}

  Script write() {
    // An exit's ending has the exit's number, which is also its lane in the next street's batches.
    script_.endings.resize(batch_->exits);
    script_.ties.resize(sixteens(batch_->exits));
    for (lane_ = 0; lane_ < static_cast<int>(batch_->lanes.size()); ++lane_) {
      const Program::Result result = follow(0, 1 + lane_, node(0).stacks[player_]);
      if (!probe_) script_.results[lane_] = result;
    }
    script_.endings.resize(sixteens(script_.endings.size()) * kLanes);
    script_.ties.resize(script_.endings.size() / kLanes);

    // Only now is it known where the choices' slots begin.
    const auto first = static_cast<std::uint32_t>(1 + script_.endings.size());
    const auto place = [first](std::span<std::uint32_t> slots) {
      for (std::uint32_t& slot : slots) slot = slot >= kChoice ? slot - kChoice + first : slot;
    };
    for (Program::Choice& choice : script_.choices) {
      for (auto& sum : choice.sum) place(sum);
    }
    for (Program::Result& result : script_.results) place(result.sum);
    script_.slots = std::max<std::size_t>(chances_, first + script_.choices.size());
    return std::move(script_);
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
  // `chance` is the slot of the opponent's chances there.
  Program::Result follow(int index, std::uint32_t chance, Chips stack) {
    std::array<int, 3> leads_to{kNowhere, index, kNowhere};
    Program::Ending ending{.from = {0, chance, 0}};
    if (node(index).kind == Kind::decision && !is_choice(index)) {
      leads_to = node(index).next;
      script_.turns.push_back({static_cast<std::uint32_t>(node(index).actions()),
                               batch_->row({lane_, index}), lock_at(index), chance, chances_});
      for (int action = 0; action < 3; ++action) {
        ending.from[action] = leads_to[action] == kNowhere ? 0 : chances_++;
      }
    }

    Program::Result result{};
    std::size_t choices = 0;
    for (int action = 0; action < 3; ++action) {
      const int next = leads_to[action];
      if (next == kNowhere) continue;
      const Chips gain = node(next).stacks[player_] + node(next).prize - stack;
      ending.flat[action] = in_units(static_cast<double>(gain));
      if (is_choice(next)) result.sum[++choices] = choose(next, ending.from[action]);
    }
    result.sum[0] = add(ending, leads_to[kCall]);
    return result;
  }

  std::uint32_t add(Program::Ending ending, int after_call) {
    const TreeNode& end = node(after_call);
    if (end.kind != Kind::exit) {
      if (std::ranges::count(ending.flat, 0.0F) == 3) return 0;
      script_.endings.push_back(ending);
      return static_cast<std::uint32_t>(script_.endings.size());
    }
    const std::uint32_t exit = batch_->exit({lane_, after_call});
    const auto prize = static_cast<double>(end.prize);
    ending.onward = end.is_showdown() ? in_units(-prize) : 1;
    script_.endings[exit] = ending;
    if (prize > 0) {
      script_.ties[exit / kLanes].lane[exit % kLanes] =
          static_cast<float>(1 - end.split[player_] / prize);
    }
    return 1 + exit;
  }

  std::uint32_t choose(int index, std::uint32_t chance) {
    const bool is_probed = probe_ == Place{lane_, index};
    Program::Choice choice{0, batch_->row({lane_, index}), lock_at(index)};
    for (int action = 0; action < 3; ++action) {
      const int next = node(index).next[action];
      if (next == kNowhere) continue;
      const Program::Result value =
          follow(next, is_probed ? 1 : chance, node(index).stacks[player_]);
      assert(value.sum[2] == 0);
      std::copy_n(value.sum, 2, choice.sum[choice.actions++]);
      if (is_probed) script_.results[action] = value;
    }
    script_.choices.push_back(choice);
    return kChoice + static_cast<std::uint32_t>(script_.choices.size() - 1);
  }

  const Batch* batch_;
  int player_;
  double unit_;
  std::optional<Place> probe_;
  int lane_ = 0;
  std::uint32_t chances_ = 1 + kLanes;  // the slots so far
  Script script_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

Program Script::program() const {
  return {list_of(turns), list_of(endings), list_of(choices), results.data()};
}

Batch Batch::first_of(const Game& game) {
  return batch_of(game.tree, std::array{game.tree.first()}, std::array{&game.deal});
}

void Batch::make_lockable(Place place) {
  std::uint32_t& count = lock_rows[node(place).actor];
  if (locks.emplace(place, count).second) count += node(place).actions() + 1;
}

Script Batch::script_for(int player, double unit, std::optional<Place> probe) const {
  return Writer(*this, player, unit, probe).write();
}

}  // namespace razz::detail::cfr
