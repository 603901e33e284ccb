#include "razz/batch.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>

#include "eval/kernel.hpp"
#include "razz/error.hpp"
#include "system/backend.hpp"
#include "system/text.hpp"
#include "system/threads.hpp"

namespace razz {
namespace detail {
namespace {

// Enough work to pay for starting a thread.
constexpr std::size_t kRowsPerJob = std::size_t{1} << 17;
// Few enough for the narrowed copy to stay in the first-level cache.
constexpr std::size_t kRowsPerCopy = 2048;

template <class Id>
class Ranker {
 public:
  Ranker(const IdTable& table, Kernel* kernel, Low* out)
      : table_(table), kernel_(kernel), out_(out) {}

  void operator()(std::uint64_t job) const {
    const auto first = static_cast<std::size_t>(job * kRowsPerJob);
    const std::size_t end = std::min(table_.rows, first + kRowsPerJob);
    // A negative one-byte id reads as 128 or more, so it is out of range too.
    if (sizeof(Id) == 1 && is_packed()) {
      rank(reinterpret_cast<const Card*>(cell(first, 0)), first, end - first);
      return;
    }
    std::array<Card, kRowsPerCopy * 7> copy;  // NOLINT(*-member-init): filled before each use
    for (std::size_t row = first; row < end; row += kRowsPerCopy) {
      const std::size_t rows = std::min(kRowsPerCopy, end - row);
      narrow_rows(row, rows, copy.data());
      rank(copy.data(), row, rows);
    }
  }

 private:
  static constexpr std::ptrdiff_t kIdBytes = sizeof(Id);

  static Id read(const std::byte* at) {
    Id id = 0;
    std::memcpy(&id, at, sizeof id);  // the table need not be aligned
    return id;
  }

  // Nothing wraps: every id out of range becomes one that is still out of range.
  static Card narrow(Id id) {
    using Unsigned = std::make_unsigned_t<Id>;
    return static_cast<Card>(std::min<Unsigned>(static_cast<Unsigned>(id), kDeckSize));
  }

  [[nodiscard]] bool is_packed() const {
    return table_.column_stride == kIdBytes && table_.row_stride == kIdBytes * table_.width;
  }

  [[nodiscard]] const std::byte* cell(std::size_t row, int column) const {
    return static_cast<const std::byte*>(table_.data) +
           static_cast<std::ptrdiff_t>(row) * table_.row_stride + column * table_.column_stride;
  }

  void narrow_rows(std::size_t first, std::size_t rows, Card* cards) const {
    const std::size_t width = table_.width;
    if (is_packed()) {
      const std::byte* ids = cell(first, 0);
      for (std::size_t i = 0; i < rows * width; ++i) cards[i] = narrow(read(ids + i * sizeof(Id)));
      return;
    }
    const std::ptrdiff_t stride = table_.row_stride;
    for (std::size_t column = 0; column < width; ++column) {
      const std::byte* ids = cell(first, static_cast<int>(column));
      for (std::size_t row = 0; row < rows; ++row) {
        cards[row * width + column] = narrow(read(ids + static_cast<std::ptrdiff_t>(row) * stride));
      }
    }
  }

  void rank(const Card* cards, std::size_t first, std::size_t rows) const {
    const std::size_t good = kernel_(cards, rows, table_.width, out_ + first);
    if (good < rows) {
      throw Error("row " + std::to_string(first + good) + ": " + fault_in(first + good));
    }
  }

  [[nodiscard]] std::string fault_in(std::size_t row) const {
    Holding cards;
    for (int column = 0; column < table_.width; ++column) {
      const Id id = read(cell(row, column));
      if (narrow(id) == kDeckSize) return not_a_card(std::to_string(id));
      cards.push_back(narrow(id));
    }
    try {
      check_cards(cards);
    } catch (const Error& error) {
      return error.what();
    }
    return "it changed while it was being read";
  }

  IdTable table_;
  Kernel* kernel_;
  Low* out_;
};

template <class Signed>
std::function<void(std::uint64_t)> ranker(const IdTable& table, Kernel* kernel, Low* out) {
  if (table.is_signed) return Ranker<Signed>(table, kernel, out);
  return Ranker<std::make_unsigned_t<Signed>>(table, kernel, out);
}

Kernel* kernel_for([[maybe_unused]] Backend backend) {
#ifdef RAZZ_X86_KERNELS
  if (backend == Backend::avx512 && has_wide_shuffles()) return rank_avx512;
  if (backend != Backend::scalar) return rank_avx2;
#elif defined(RAZZ_NEON_KERNEL)
  if (backend == Backend::neon) return rank_neon;
#elif defined(RAZZ_WASM_VECTORS)
  if (backend == Backend::simd128) return rank_simd128;
#endif
  return rank_scalar;
}

}  // namespace

void evaluate_table(const IdTable& table, Low* out, int threads, std::string_view backend_name) {
  check_range("the number of cards in a row", table.width, 5, 7);
  Kernel* const kernel = kernel_for(backend_named(backend_name));
  const auto run = [&](const std::function<void(std::uint64_t)>& job) {
    run_jobs((table.rows + kRowsPerJob - 1) / kRowsPerJob, threads, job);
  };
  switch (table.id_bytes) {
    case 1: run(ranker<std::int8_t>(table, kernel, out)); break;
    case 2: run(ranker<std::int16_t>(table, kernel, out)); break;
    case 4: run(ranker<std::int32_t>(table, kernel, out)); break;
    case 8: run(ranker<std::int64_t>(table, kernel, out)); break;
    default: throw Error("card ids must be integers of 1, 2, 4 or 8 bytes");
  }
}

}  // namespace detail

std::string_view backend() { return name_of(detail::current_backend()); }

void evaluate_batch(std::span<const Card> cards, int width, std::span<Low> out, int threads) {
  if (cards.size() != out.size() * width) {
    throw Error(std::to_string(cards.size()) + " cards do not make " + std::to_string(out.size()) +
                " rows of " + std::to_string(width));
  }
  detail::evaluate_table({cards.data(), out.size(), width, width, 1, 1, false}, out.data(), threads,
                         backend());
}

}  // namespace razz
