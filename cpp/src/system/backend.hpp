#pragma once

// Which instruction set the vector kernels use. A kernel that is written on system/simd.hpp is
// compiled once for each, into a namespace of that name.
#include <cstdint>
#include <string_view>
#include <vector>

namespace razz::detail {

enum class Backend : std::uint8_t { scalar, neon, avx2, avx512, simd128 };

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
  const Kernel* scalar = nullptr;
  const Kernel* neon = nullptr;
  const Kernel* avx2 = nullptr;
  const Kernel* avx512 = nullptr;
  const Kernel* simd128 = nullptr;

  [[nodiscard]] const Kernel* current() const {
    switch (current_backend()) {
      case Backend::neon: return neon;
      case Backend::avx2: return avx2;
      case Backend::avx512: return avx512;
      case Backend::simd128: return simd128;
      default: return scalar;
    }
  }
};

}  // namespace razz::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name
#ifdef RAZZ_X86_VECTORS
#define RAZZ_COPIES_WITH(Kernel, name, of_scalar) \
  namespace avx2 {                                \
  extern const Kernel name;                       \
  }                                               \
  namespace avx512 {                              \
  extern const Kernel name;                       \
  }                                               \
  constexpr Copies<Kernel> name { of_scalar, nullptr, &avx2::name, &avx512::name }
#elif defined(RAZZ_NEON_VECTORS)
#define RAZZ_COPIES_WITH(Kernel, name, of_scalar) \
  namespace neon {                                \
  extern const Kernel name;                       \
  }                                               \
  constexpr Copies<Kernel> name { of_scalar, &neon::name }
#elif defined(RAZZ_WASM_VECTORS)
#define RAZZ_COPIES_WITH(Kernel, name, of_scalar) \
  namespace simd128 {                             \
  extern const Kernel name;                       \
  }                                               \
  constexpr Copies<Kernel> name { .scalar = of_scalar, .simd128 = &simd128::name }
#else
#define RAZZ_COPIES_WITH(Kernel, name, of_scalar) \
  constexpr Copies<Kernel> name { of_scalar }
#endif
/// In razz::detail: defines `name`, the Copies of a kernel that each build defines by that name.
#define RAZZ_COPIES(Kernel, name) RAZZ_COPIES_WITH(Kernel, name, nullptr)
/// The same for a kernel that is compiled for no instruction set too.
#define RAZZ_COPIES_WITH_SCALAR(Kernel, name) \
  namespace scalar {                          \
  extern const Kernel name;                   \
  }                                           \
  RAZZ_COPIES_WITH(Kernel, name, &scalar::name)
// NOLINTEND(bugprone-macro-parentheses)
