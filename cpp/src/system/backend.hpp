#pragma once

// Which instruction set the vector kernels use. A kernel that is written on system/simd.hpp is
// compiled once for each, into a namespace of that name.
#include <cstdint>
#include <string_view>
#include <vector>

namespace razz::detail {

enum class Backend : std::uint8_t { scalar, neon, avx2, avx512 };

std::string_view name_of(Backend backend);
/// Those that this CPU runs, fastest first.
const std::vector<Backend>& usable_backends();
/// Throws unless this CPU runs a back end of that name.
Backend backend_named(std::string_view name);

/// The one named by RAZZ_BACKEND, or else the fastest.
Backend current_backend();
/// For tests and benchmarks, which compare them in one process.
void use_backend(Backend backend);

/// Whether AVX-512 comes with VBMI, VBMI2 and BITALG, as it does from Ice Lake and Zen 4 on.
bool has_wide_shuffles();

/// The copies of one kernel. A back end that has none is null.
template <class Kernel>
struct Copies {
  const Kernel* neon = nullptr;
  const Kernel* avx2 = nullptr;
  const Kernel* avx512 = nullptr;

  [[nodiscard]] const Kernel* current() const {
    switch (current_backend()) {
      case Backend::neon: return neon;
      case Backend::avx2: return avx2;
      case Backend::avx512: return avx512;
      default: return nullptr;
    }
  }
};

}  // namespace razz::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name
/// In razz::detail: defines `name`, the Copies of a kernel that each build defines by that name.
#ifdef RAZZ_X86_VECTORS
#define RAZZ_COPIES(Kernel, name) \
  namespace avx2 {                \
  extern const Kernel name;       \
  }                               \
  namespace avx512 {              \
  extern const Kernel name;       \
  }                               \
  constexpr Copies<Kernel> name { nullptr, &avx2::name, &avx512::name }
#elif defined(RAZZ_NEON_VECTORS)
#define RAZZ_COPIES(Kernel, name) \
  namespace neon {                \
  extern const Kernel name;       \
  }                               \
  constexpr Copies<Kernel> name { &neon::name }
#else
#define RAZZ_COPIES(Kernel, name) \
  constexpr Copies<Kernel> name {}
#endif
// NOLINTEND(bugprone-macro-parentheses)
