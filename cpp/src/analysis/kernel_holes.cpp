// Draws from a range. Compiled once for each instruction set, and for none. Each deal's sums are
// taken in one order, so every set gives the same bits.
#include "analysis/hole_kernel.hpp"
#include "system/simd.hpp"

namespace razz::detail::RAZZ_ISA {
namespace {

#ifdef RAZZ_ONE_LANE
using Doubles = double;
#else
using Doubles = double __attribute__((vector_size(kWidth), may_alias));
#endif

constexpr size_t kVectors = HoleDraws::kDeals * sizeof(double) / sizeof(Doubles);

Doubles& at(double* deals, size_t vector) { return reinterpret_cast<Doubles*>(deals)[vector]; }

// A hole's weight, summed over the last cards that it leaves.
RAZZ_INLINE Doubles over_last_cards(const double* weights, size_t low, size_t high,
                                    HoleDraws& draws, size_t vector) {
  Doubles sum{};
  for (size_t rank = 0; rank < 13; ++rank) {
    const double held = (rank == low ? 1 : 0) + (rank == high ? 1 : 0);
    sum += (at(draws.left[rank], vector) - held) * weights[rank];
  }
  return sum;
}

template <bool kHasLastCard>
void draw_from(const double* weights, HoleDraws& draws) {
  Doubles running[91][kVectors];
  Doubles sums[kVectors]{};
  size_t hole = 0;
  for (size_t low = 0; low < 13; ++low) {
    for (size_t high = low; high < 13; ++high, ++hole) {
      for (size_t i = 0; i < kVectors; ++i) {
        const Doubles first = at(draws.left[low], i);
        const Doubles ways =
            low == high ? first * (first - 1) / 2 : first * at(draws.left[high], i);
        running[hole][i] = sums[i] +=
            kHasLastCard ? ways * over_last_cards(weights + hole * 13, low, high, draws, i)
                         : ways * weights[hole];
      }
    }
  }
  Doubles below[kVectors]{};
  for (const auto& so_far : running) {
    for (size_t i = 0; i < kVectors; ++i)
      below[i] += so_far[i] < sums[i] * at(draws.points, i) ? Doubles{} + 1 : Doubles{};
  }
  for (size_t i = 0; i < kVectors; ++i) {
    at(draws.sums, i) = sums[i];
    at(draws.holes, i) = below[i];
  }
}

void draw(const double* weights, bool has_last_card, HoleDraws& draws) {
  has_last_card ? draw_from<true>(weights, draws) : draw_from<false>(weights, draws);
}

}  // namespace

extern const HoleKernel kHoleDraws{draw};

}  // namespace razz::detail::RAZZ_ISA
