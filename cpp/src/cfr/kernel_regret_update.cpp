// One iteration's arithmetic: reach goes down, counterfactual values come up, and regrets are
// updated.
#include "cfr/kernel.hpp"
#include "system/simd_floats.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

// NOLINTBEGIN(misc-const-correctness, *-member-init, modernize-loop-convert): these checks lose
// track of writes through vectors, templates and unrolled loops
using namespace cfr;
using Mode = Pass::Mode;

// No reach falls below this, which keeps clear of the slow numbers next to zero.
constexpr float kLeastReach = 0x1p-60F;
// A hand that never gets to a decision still learns a strategy for it, at this weight.
constexpr float kUnreached = 0x1p-14F;

RAZZ_INLINE Floats get(const Vector& lanes) { return load(lanes.lane); }
RAZZ_INLINE void put(Vector& lanes, const Floats& floats) { store(lanes.lane, floats); }
RAZZ_INLINE void add(Vector& lanes, const Floats& floats) { put(lanes, get(lanes) + floats); }
RAZZ_INLINE void transpose_lanes(const Vector* from, Vector* to) {
  transpose(reinterpret_cast<const float*>(from), reinterpret_cast<float*>(to));
}

RAZZ_INLINE Floats read(const float* row) { return max(load(row), kLeast); }
RAZZ_INLINE Floats read(const uint16_t* row) { return unpack(row, kHalfShift, kHalfBase); }
RAZZ_INLINE void write(float* row, const Floats& floats) { store(row, floats); }
RAZZ_INLINE void write(uint16_t* row, const Floats& floats) {
  pack(row, max(floats, kLeast), kHalfShift, kHalfBase);
}

// The regrets and the average strategy of sixteen hands.
template <class Number>
struct Block {
  Number* regrets;
  Number* averages;
  const Vector* locks;
  size_t ahead;  // how far on the next block is

  Block(const Regrets& table, size_t block)
      : regrets(rows_of(table.regrets, table, block)),
        averages(rows_of(table.averages, table, block)),
        locks(table.locks + block * table.lock_rows),
        ahead(block + 1 < table.blocks ? table.rows * kLanes : 0) {}

  // Tables in 16 bits are far too large for any cache, so a decision fetches its next rows early.
  RAZZ_INLINE void prefetch_next(const Number* rows) const {
    if constexpr (sizeof(Number) == 2) {
      prefetch(rows + ahead);
      prefetch(rows + ahead + 2 * kLanes);
    }
  }

  static Number* rows_of(void* numbers, const Regrets& table, size_t block) {
    return static_cast<Number*>(numbers) + block * table.rows * kLanes;
  }
};

#define RAZZ_EACH_ACTION RAZZ_UNROLLED for (size_t a = 0; a < N; ++a)

// A strategy in proportion to its rows: the positive regrets, or the averages.
template <size_t N>
struct RegretMatching {
  Floats weights[N];
  Floats probs[N];

  template <class Number>
  RAZZ_INLINE RegretMatching(const Number* rows, const Vector* locks, uint32_t lock) {
    RAZZ_EACH_ACTION weights[a] = read(rows + a * kLanes);
    Floats total = weights[0] + weights[1];
    if constexpr (N == 3) total = total + weights[2];
    const Floats each = Floats::all(1) / total;
    RAZZ_EACH_ACTION probs[a] = weights[a] * each;
    if (lock == kUnlocked) return;
    RAZZ_EACH_ACTION probs[a] = probs[a] * get(locks[lock + N]) + get(locks[lock + a]);
  }
};

template <size_t N, bool Updates, class Number>
RAZZ_INLINE void act_for_opponent(const Program::OpponentNode node, const Block<Number>& block,
                                  const Floats& scale, float discount, Vector* slots) {
  const size_t row = node.row * kLanes;
  const RegretMatching<N> strategy((Updates ? block.regrets : block.averages) + row, block.locks,
                                   node.lock);
  const Floats here = get(slots[node.from]);
  block.prefetch_next(block.averages + row);
  if constexpr (Updates) block.prefetch_next(block.regrets + row);
  RAZZ_EACH_ACTION put(slots[node.to + a], max(here * strategy.probs[a], kLeastReach));
  if constexpr (Updates) {
    const Floats weight = max(here * scale, kUnreached * (1 - discount));
    RAZZ_EACH_ACTION {
      Number* average = block.averages + row + a * kLanes;
      write(average, read(average) * discount + weight * strategy.probs[a]);
    }
  }
}

template <bool Updates, class Number>
void propagate_reach_as(const Program& program, const Regrets& table, const Pass& pass,
                        const Vector* reach, Vector* slots, Vector* payoff, Vector* contingent,
                        size_t stride) {
  const float discount = pass.average_discount;
  const List<Program::OpponentNode> opponent_nodes = program.opponent_nodes;
  const List<Program::Terminal> terminals = program.terminals;
  put(slots[0], Floats::all(0));
  for (size_t hand = 0; hand < table.blocks * kLanes; hand += kLanes) {
    const Block<Number> block(table, hand / kLanes);
    const Floats scale = get(table.scales[hand / kLanes]) * (1 - discount);
    transpose_lanes(reach + hand, slots + 1);
    for (const Program::OpponentNode* node = opponent_nodes.items;
         node != opponent_nodes.items + opponent_nodes.size; ++node) {
      if (node->actions == 3) {
        act_for_opponent<3, Updates>(*node, block, scale, discount, slots);
      } else {
        act_for_opponent<2, Updates>(*node, block, scale, discount, slots);
      }
    }
    for (size_t first = 0; first < terminals.size; first += kLanes) {
      Vector payoffs[kLanes];
      Vector contingents[kLanes];
      for (size_t i = 0; i < kLanes; ++i) {
        const Program::Terminal& terminal = terminals.items[first + i];
        const Floats call = get(slots[terminal.from[1]]);
        put(payoffs[i], get(slots[terminal.from[0]]) * terminal.payoff[0] +
                            call * terminal.payoff[1] +
                            get(slots[terminal.from[2]]) * terminal.payoff[2]);
        put(contingents[i], call * terminal.contingent);
      }
      transpose_lanes(payoffs, payoff + first / kLanes * stride + hand);
      transpose_lanes(contingents, contingent + first / kLanes * stride + hand);
    }
  }
}

void propagate_reach(const Program& program, const Regrets& table, const Pass& pass,
                     const Vector* reach, Vector* slots, Vector* payoff, Vector* contingent,
                     size_t stride) {
  const auto updating =
      pass.is_half ? propagate_reach_as<true, uint16_t> : propagate_reach_as<true, float>;
  const auto fixed =
      pass.is_half ? propagate_reach_as<false, uint16_t> : propagate_reach_as<false, float>;
  (pass.mode == Mode::update ? updating : fixed)(program, table, pass, reach, slots, payoff,
                                                 contingent, stride);
}

// The running sums of a ShowdownPlan.
class Sums {
 public:
  RAZZ_INLINE Sums(const ShowdownPlan& showdown_plan, const Vector* reach) {
    const uint16_t* holder = showdown_plan.holders;
    Vector* pair = sums_ + ShowdownPlan::kSingles;
    for (size_t high = 0; high < ShowdownPlan::kSingles; ++high) {
      Floats row = Floats::all(0);
      put(sums_[high], row);
      for (size_t low = 0; low <= high; ++low) {
        Floats sum = Floats::all(0);
        size_t count = *holder++;
        for (; count >= 3; count -= 3, holder += 3) {
          sum = sum + (get(reach[holder[0]]) + get(reach[holder[1]]) + get(reach[holder[2]]));
        }
        for (; count > 0; --count) sum = sum + get(reach[*holder++]);
        put(*pair++, sum);
        // Each card is in two of its hand's pairs.
        row = row + sum * 0.5F;
        add(sums_[low], sum * 0.5F);
      }
      add(sums_[high], row);
    }
  }

  [[nodiscard]] RAZZ_INLINE Floats total() const {
    Floats cards = get(sums_[0]);
    for (size_t rank = 1; rank < ShowdownPlan::kSingles; ++rank) cards = cards + get(sums_[rank]);
    return cards / Floats::all(3);
  }

  RAZZ_INLINE void include(const ShowdownPlan::Cards& cards, const Floats& here) {
    RAZZ_UNROLLED for (size_t i = 0; i < 6; ++i) add(at(cards.sums[i]), here);
  }

  /// Of the hands that hold one of these cards, or two.
  RAZZ_INLINE Floats blocked_by(const ShowdownPlan::Cards& cards) {
    Floats terms[6];
    RAZZ_UNROLLED for (size_t i = 0; i < 6; ++i) {
      terms[i] = get(at(cards.sums[i])) * cards.shares[i];
    }
    return (terms[0] + terms[1] + terms[2]) - (terms[3] + terms[4] + terms[5]);
  }

 private:
  RAZZ_INLINE Vector& at(uint16_t offset) {
    return *reinterpret_cast<Vector*>(reinterpret_cast<char*>(sums_) + offset);
  }

  Vector sums_[ShowdownPlan::kSums];
};

void value_terminals(const ShowdownPlan& showdown_plan, const Vector* payoff, const Vector* lost,
                     const Vector* ties, Vector* values) {
  const ShowdownPlan::Cards* const own = showdown_plan.own.items;
  const ShowdownPlan::Cards* const other = showdown_plan.other.items;
  Sums sums(showdown_plan, payoff);
  Floats total = sums.total();
  if (lost == nullptr) {
    for (size_t hand = 0; hand < showdown_plan.own.size; ++hand) {
      put(values[hand], total - sums.blocked_by(own[hand]));
    }
    return;
  }

  const Floats tie = get(*ties);
  const Floats rest = Floats::all(1) - tie;
  const Floats losses[3]{Floats::all(0), tie, Floats::all(1)};
  const ShowdownPlan::SameRanks* const same_ranks = showdown_plan.same_ranks.items;
  const auto value_of = [&](const ShowdownPlan::SameRanks& same) {
    return (get(payoff[same.other]) + get(lost[same.other]) * losses[same.outcome]) * same.share;
  };
  size_t hand = 0;
  size_t next = 0;  // of the opponent's
  for (size_t index = 0; index < showdown_plan.runs.size; ++index) {
    const ShowdownPlan::Run run = showdown_plan.runs.items[index];
    // Summed apart from the total, which is far larger, so that less is lost to rounding.
    Floats part = Floats::all(0);
    for (const size_t end = next + run.better; next < end; ++next) {
      part = part + get(lost[next]);
      sums.include(other[next], get(lost[next]));
    }
    Floats tied = Floats::all(0);
    for (size_t i = next; i < next + run.tied; ++i) {
      tied = tied + get(lost[i]);
      sums.include(other[i], get(lost[i]) * tie);
    }
    total = total + part;
    const Floats so_far = total + tied * tie;
    for (const size_t end = hand + run.own; hand < end; ++hand) {
      put(values[hand], so_far - value_of(same_ranks[hand]) - sums.blocked_by(own[hand]));
    }
    for (const size_t end = next + run.tied; next < end; ++next) {
      sums.include(other[next], get(lost[next]) * rest);
    }
    total = total + tied;
  }

  for (size_t index = showdown_plan.own.size; index < showdown_plan.same_ranks.size; ++index) {
    Vector& value = values[same_ranks[index].own];
    put(value, get(value) - value_of(same_ranks[index]));
  }
}

template <size_t N, Mode How, class Number>
RAZZ_INLINE Floats value_and_update_regrets(const Program::PlayerNode& node,
                                            const Block<Number>& block, float discount,
                                            const Vector* slots) {
  Floats values[N];
  RAZZ_EACH_ACTION values[a] = get(slots[node.sum[a][0]]) + get(slots[node.sum[a][1]]);
  if constexpr (How == Mode::best_response) {
    Floats best = max(max(values[0], values[1]), values[N - 1]);
    if (node.lock == kUnlocked) return best;
    best = best * get(block.locks[node.lock + N]);
    RAZZ_EACH_ACTION best = best + values[a] * get(block.locks[node.lock + a]);
    return best;
  } else {
    Number* rows = (How == Mode::update ? block.regrets : block.averages) + node.row * kLanes;
    const RegretMatching<N> strategy(rows, block.locks, node.lock);
    block.prefetch_next(rows);
    Floats value = values[0] * strategy.probs[0] + values[1] * strategy.probs[1];
    if constexpr (N == 3) value = value + values[2] * strategy.probs[2];
    if constexpr (How == Mode::update) {
      RAZZ_EACH_ACTION write(rows + a * kLanes,
                             strategy.weights[a] * discount + (values[a] - value));
    }
    return value;
  }
}

template <Mode How, class Number>
void back_up_values_as(const Program& program, const Regrets& table, const Pass& pass,
                       const Vector* values, size_t stride, Vector* slots, Vector* results) {
  const float discount = pass.regret_discount;
  const List<Program::PlayerNode> player_nodes = program.player_nodes;
  Vector* const chosen = slots + 1 + program.terminals.size;
  put(slots[0], Floats::all(0));
  for (size_t hand = 0; hand < table.blocks * kLanes; hand += kLanes) {
    const Block<Number> block(table, hand / kLanes);
    for (size_t first = 0; first < program.terminals.size; first += kLanes) {
      transpose_lanes(values + first / kLanes * stride + hand, slots + 1 + first);
    }
    for (size_t i = 0; i < player_nodes.size; ++i) {
      const Program::PlayerNode& node = player_nodes.items[i];
      put(chosen[i], node.actions == 3
                         ? value_and_update_regrets<3, How>(node, block, discount, slots)
                         : value_and_update_regrets<2, How>(node, block, discount, slots));
    }
    Vector totals[kLanes];
    for (size_t i = 0; i < kLanes; ++i) {
      const uint32_t* sum = program.results[i].sum;
      put(totals[i], get(slots[sum[0]]) + get(slots[sum[1]]) + get(slots[sum[2]]));
    }
    transpose_lanes(totals, results + hand);
  }
}

void back_up_values(const Program& program, const Regrets& table, const Pass& pass,
                    const Vector* values, size_t stride, Vector* slots, Vector* results) {
  auto traversal = back_up_values_as<Mode::best_response, uint16_t>;  // which reads no table
  if (pass.mode == Mode::update) {
    traversal = pass.is_half ? back_up_values_as<Mode::update, uint16_t>
                             : back_up_values_as<Mode::update, float>;
  } else if (pass.mode == Mode::evaluate) {
    traversal = pass.is_half ? back_up_values_as<Mode::evaluate, uint16_t>
                             : back_up_values_as<Mode::evaluate, float>;
  }
  traversal(program, table, pass, values, stride, slots, results);
}

void transition(List<Transition> transitions, const Vector* from, Vector* to) {
  for (size_t i = 0; i < transitions.size; ++i) {
    const Transition each = transitions.items[i];
    add(to[each.to], get(from[each.from]) * each.share);
  }
}

// NOLINTEND(misc-const-correctness, *-member-init, modernize-loop-convert)

}  // namespace

extern const cfr::Kernel kSolverKernel;
const cfr::Kernel kSolverKernel{propagate_reach, value_terminals, back_up_values, transition};

}  // namespace razz::detail::RAZZ_ISA
