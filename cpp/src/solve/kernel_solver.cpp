#include "solve/kernel.hpp"
#include "system/simd_floats.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

// NOLINTBEGIN(misc-const-correctness, *-member-init, modernize-loop-convert): these checks lose
// track of writes through vectors, templates and unrolled loops
using namespace cfr;
using Mode = Pass::Mode;

// No chance falls below this, which keeps clear of the slow numbers next to zero.
constexpr float kLeastChance = 0x1p-60F;
// A hand that never gets to a decision still learns a strategy for it, at this weight.
constexpr float kUnreached = 0x1p-14F;

RAZZ_INLINE Floats get(const Lanes& lanes) { return load(lanes.lane); }
RAZZ_INLINE void put(Lanes& lanes, const Floats& floats) { store(lanes.lane, floats); }
RAZZ_INLINE void add(Lanes& lanes, const Floats& floats) { put(lanes, get(lanes) + floats); }
RAZZ_INLINE void turn_over(const Lanes* from, Lanes* to) {
  transpose(reinterpret_cast<const float*>(from), reinterpret_cast<float*>(to));
}

RAZZ_INLINE Floats read(const float* row) { return max(load(row), kLeast); }
RAZZ_INLINE Floats read(const uint16_t* row) { return unpack(row, kShortShift, kShortBase); }
RAZZ_INLINE void write(float* row, const Floats& floats) { store(row, floats); }
RAZZ_INLINE void write(uint16_t* row, const Floats& floats) {
  pack(row, max(floats, kLeast), kShortShift, kShortBase);
}

// One sixteen of hands' part of a table.
template <class Number>
struct Block {
  Number* regrets;
  Number* averages;
  const Lanes* locks;
  size_t ahead;  // how far on the next block is

  Block(const Regrets& table, size_t block)
      : regrets(rows_of(table.regrets, table, block)),
        averages(rows_of(table.averages, table, block)),
        locks(table.locks + block * table.lock_rows),
        ahead(block + 1 < table.blocks ? table.rows * kLanes : 0) {}

  // Tables in 16 bits are far too large for any cache, so a decision fetches its next rows early.
  RAZZ_INLINE void expect(const Number* rows) const {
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

// The actions' chances, in proportion to their rows.
template <size_t N>
struct Shares {
  Floats weights[N];
  Floats chances[N];

  template <class Number>
  RAZZ_INLINE Shares(const Number* rows, const Lanes* locks, uint32_t lock) {
    RAZZ_EACH_ACTION weights[a] = read(rows + a * kLanes);
    Floats total = weights[0] + weights[1];
    if constexpr (N == 3) total = total + weights[2];
    const Floats each = Floats::all(1) / total;
    RAZZ_EACH_ACTION chances[a] = weights[a] * each;
    if (lock == kUnlocked) return;
    RAZZ_EACH_ACTION chances[a] = chances[a] * get(locks[lock + N]) + get(locks[lock + a]);
  }
};

template <size_t N, bool Learns, class Number>
RAZZ_INLINE void take_turn(const Program::Turn turn, const Block<Number>& block,
                           const Floats& scale, float kept, Lanes* slots) {
  const size_t row = turn.row * kLanes;
  const Shares<N> mix((Learns ? block.regrets : block.averages) + row, block.locks, turn.lock);
  const Floats chance = get(slots[turn.from]);
  block.expect(block.averages + row);
  if constexpr (Learns) block.expect(block.regrets + row);
  RAZZ_EACH_ACTION put(slots[turn.to + a], max(chance * mix.chances[a], kLeastChance));
  if constexpr (Learns) {
    const Floats weight = max(chance * scale, kUnreached * (1 - kept));
    RAZZ_EACH_ACTION {
      Number* average = block.averages + row + a * kLanes;
      write(average, read(average) * kept + weight * mix.chances[a]);
    }
  }
}

template <bool Learns, class Number>
void spread_as(const Program& program, const Regrets& table, const Pass& pass, const Lanes* chances,
               Lanes* slots, Lanes* flat, Lanes* onward, size_t stride) {
  const float kept = pass.average_kept;
  const List<Program::Turn> turns = program.turns;
  const List<Program::Ending> endings = program.endings;
  put(slots[0], Floats::all(0));
  for (size_t hand = 0; hand < table.blocks * kLanes; hand += kLanes) {
    const Block<Number> block(table, hand / kLanes);
    const Floats scale = get(table.scales[hand / kLanes]) * (1 - kept);
    turn_over(chances + hand, slots + 1);
    for (const Program::Turn* turn = turns.items; turn != turns.items + turns.size; ++turn) {
      if (turn->actions == 3) {
        take_turn<3, Learns>(*turn, block, scale, kept, slots);
      } else {
        take_turn<2, Learns>(*turn, block, scale, kept, slots);
      }
    }
    for (size_t first = 0; first < endings.size; first += kLanes) {
      Lanes flats[kLanes];
      Lanes onwards[kLanes];
      for (size_t i = 0; i < kLanes; ++i) {
        const Program::Ending& ending = endings.items[first + i];
        const Floats call = get(slots[ending.from[1]]);
        put(flats[i], get(slots[ending.from[0]]) * ending.flat[0] + call * ending.flat[1] +
                          get(slots[ending.from[2]]) * ending.flat[2]);
        put(onwards[i], call * ending.onward);
      }
      turn_over(flats, flat + first / kLanes * stride + hand);
      turn_over(onwards, onward + first / kLanes * stride + hand);
    }
  }
}

void spread(const Program& program, const Regrets& table, const Pass& pass, const Lanes* chances,
            Lanes* slots, Lanes* flat, Lanes* onward, size_t stride) {
  const auto learning = pass.is_short ? spread_as<true, uint16_t> : spread_as<true, float>;
  const auto fixed = pass.is_short ? spread_as<false, uint16_t> : spread_as<false, float>;
  (pass.mode == Mode::learn ? learning : fixed)(program, table, pass, chances, slots, flat, onward,
                                                stride);
}

// The running sums of a Meeting.
class Sums {
 public:
  RAZZ_INLINE Sums(const Meeting& meeting, const Lanes* chances) {
    const uint16_t* holder = meeting.holders;
    Lanes* pair = sums_ + Meeting::kSingles;
    for (size_t high = 0; high < Meeting::kSingles; ++high) {
      Floats row = Floats::all(0);
      put(sums_[high], row);
      for (size_t low = 0; low <= high; ++low) {
        Floats sum = Floats::all(0);
        size_t count = *holder++;
        for (; count >= 3; count -= 3, holder += 3) {
          sum = sum + (get(chances[holder[0]]) + get(chances[holder[1]]) + get(chances[holder[2]]));
        }
        for (; count > 0; --count) sum = sum + get(chances[*holder++]);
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
    for (size_t rank = 1; rank < Meeting::kSingles; ++rank) cards = cards + get(sums_[rank]);
    return cards / Floats::all(3);
  }

  RAZZ_INLINE void include(const Meeting::Cards& cards, const Floats& chance) {
    RAZZ_UNROLLED for (size_t i = 0; i < 6; ++i) add(at(cards.sums[i]), chance);
  }

  /// Of the hands that hold one of these cards, or two.
  RAZZ_INLINE Floats blocked_by(const Meeting::Cards& cards) {
    Floats terms[6];
    RAZZ_UNROLLED for (size_t i = 0; i < 6; ++i) {
      terms[i] = get(at(cards.sums[i])) * cards.shares[i];
    }
    return (terms[0] + terms[1] + terms[2]) - (terms[3] + terms[4] + terms[5]);
  }

 private:
  RAZZ_INLINE Lanes& at(uint16_t offset) {
    return *reinterpret_cast<Lanes*>(reinterpret_cast<char*>(sums_) + offset);
  }

  Lanes sums_[Meeting::kSums];
};

void settle(const Meeting& meeting, const Lanes* flat, const Lanes* lost, const Lanes* ties,
            Lanes* values) {
  const Meeting::Cards* const own = meeting.own.items;
  const Meeting::Cards* const other = meeting.other.items;
  Sums sums(meeting, flat);
  Floats total = sums.total();
  if (lost == nullptr) {
    for (size_t hand = 0; hand < meeting.own.size; ++hand) {
      put(values[hand], total - sums.blocked_by(own[hand]));
    }
    return;
  }

  const Floats tie = get(*ties);
  const Floats rest = Floats::all(1) - tie;
  const Floats losses[3]{Floats::all(0), tie, Floats::all(1)};
  const Meeting::Twin* const twins = meeting.twins.items;
  const auto worth_of = [&](const Meeting::Twin& twin) {
    return (get(flat[twin.other]) + get(lost[twin.other]) * losses[twin.outcome]) * twin.share;
  };
  size_t hand = 0;
  size_t next = 0;  // of the opponent's
  for (size_t index = 0; index < meeting.runs.size; ++index) {
    const Meeting::Run run = meeting.runs.items[index];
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
      put(values[hand], so_far - worth_of(twins[hand]) - sums.blocked_by(own[hand]));
    }
    for (const size_t end = next + run.tied; next < end; ++next) {
      sums.include(other[next], get(lost[next]) * rest);
    }
    total = total + tied;
  }

  for (size_t index = meeting.own.size; index < meeting.twins.size; ++index) {
    Lanes& value = values[twins[index].own];
    put(value, get(value) - worth_of(twins[index]));
  }
}

template <size_t N, Mode How, class Number>
RAZZ_INLINE Floats choose(const Program::Choice& choice, const Block<Number>& block, float kept,
                          const Lanes* slots) {
  Floats values[N];
  RAZZ_EACH_ACTION values[a] = get(slots[choice.sum[a][0]]) + get(slots[choice.sum[a][1]]);
  if constexpr (How == Mode::respond) {
    Floats best = max(max(values[0], values[1]), values[N - 1]);
    if (choice.lock == kUnlocked) return best;
    best = best * get(block.locks[choice.lock + N]);
    RAZZ_EACH_ACTION best = best + values[a] * get(block.locks[choice.lock + a]);
    return best;
  } else {
    Number* rows = (How == Mode::learn ? block.regrets : block.averages) + choice.row * kLanes;
    const Shares<N> mix(rows, block.locks, choice.lock);
    block.expect(rows);
    Floats value = values[0] * mix.chances[0] + values[1] * mix.chances[1];
    if constexpr (N == 3) value = value + values[2] * mix.chances[2];
    if constexpr (How == Mode::learn) {
      RAZZ_EACH_ACTION write(rows + a * kLanes, mix.weights[a] * kept + (values[a] - value));
    }
    return value;
  }
}

template <Mode How, class Number>
void gather_as(const Program& program, const Regrets& table, const Pass& pass, const Lanes* values,
               size_t stride, Lanes* slots, Lanes* results) {
  const float kept = pass.regret_kept;
  const List<Program::Choice> choices = program.choices;
  Lanes* const chosen = slots + 1 + program.endings.size;
  put(slots[0], Floats::all(0));
  for (size_t hand = 0; hand < table.blocks * kLanes; hand += kLanes) {
    const Block<Number> block(table, hand / kLanes);
    for (size_t first = 0; first < program.endings.size; first += kLanes) {
      turn_over(values + first / kLanes * stride + hand, slots + 1 + first);
    }
    for (size_t i = 0; i < choices.size; ++i) {
      const Program::Choice& choice = choices.items[i];
      put(chosen[i], choice.actions == 3 ? choose<3, How>(choice, block, kept, slots)
                                         : choose<2, How>(choice, block, kept, slots));
    }
    Lanes totals[kLanes];
    for (size_t i = 0; i < kLanes; ++i) {
      const uint32_t* sum = program.results[i].sum;
      put(totals[i], get(slots[sum[0]]) + get(slots[sum[1]]) + get(slots[sum[2]]));
    }
    turn_over(totals, results + hand);
  }
}

void gather(const Program& program, const Regrets& table, const Pass& pass, const Lanes* values,
            size_t stride, Lanes* slots, Lanes* results) {
  auto walk = gather_as<Mode::respond, uint16_t>;  // which reads no table
  if (pass.mode == Mode::learn) {
    walk = pass.is_short ? gather_as<Mode::learn, uint16_t> : gather_as<Mode::learn, float>;
  } else if (pass.mode == Mode::follow) {
    walk = pass.is_short ? gather_as<Mode::follow, uint16_t> : gather_as<Mode::follow, float>;
  }
  walk(program, table, pass, values, stride, slots, results);
}

void carry(List<Carry> carries, const Lanes* from, Lanes* to) {
  for (size_t i = 0; i < carries.size; ++i) {
    const Carry each = carries.items[i];
    add(to[each.to], get(from[each.from]) * each.share);
  }
}

// NOLINTEND(misc-const-correctness, *-member-init, modernize-loop-convert)

}  // namespace

extern const cfr::Kernel kSolverKernel;
const cfr::Kernel kSolverKernel{spread, settle, gather, carry};

}  // namespace razz::detail::RAZZ_ISA
