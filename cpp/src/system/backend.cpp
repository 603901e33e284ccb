#include "system/backend.hpp"

#include <array>
#include <atomic>
#include <cstdlib>
#include <string>

#include "razz/error.hpp"
#include "system/text.hpp"
#include "system/x86.hpp"

namespace razz::detail {
namespace {

const X86& x86() {
  static const X86 cpu = probe_x86();
  return cpu;
}

std::atomic<Backend>& chosen() {
  static std::atomic<Backend> backend = [] {
    const char* name = std::getenv("RAZZ_BACKEND");  // NOLINT(concurrency-mt-unsafe): read once
    return name == nullptr || *name == '\0' ? usable_backends().front() : backend_named(name);
  }();
  return backend;
}

}  // namespace

std::string_view name_of(Backend backend) {
  constexpr std::array<std::string_view, 5> kNames{"scalar", "neon", "avx2", "avx512", "simd128"};
  return kNames[static_cast<std::size_t>(backend)];
}

const std::vector<Backend>& usable_backends() {
  static const std::vector<Backend> found = [] {
    std::vector<Backend> list;
    if (x86().avx512) list.push_back(Backend::avx512);
    if (x86().avx2) list.push_back(Backend::avx2);
#ifdef RAZZ_NEON_KERNEL
    list.push_back(Backend::neon);
#elif defined(RAZZ_WASM_VECTORS)
    list.push_back(Backend::simd128);
#endif
    list.push_back(Backend::scalar);
    return list;
  }();
  return found;
}

Backend backend_named(std::string_view name) {
  std::string names;
  for (const Backend backend : usable_backends()) {
    if (name_of(backend) == name) return backend;
    names += (names.empty() ? "" : ", ") + std::string(name_of(backend));
  }
  throw Error("this CPU has no back end " + quote(name) + ": unset RAZZ_BACKEND, or set it to " +
              "one of " + names);
}

Backend current_backend() { return chosen(); }
void use_backend(Backend backend) { chosen() = backend; }
bool has_wide_shuffles() { return x86().wide_shuffles; }

}  // namespace razz::detail
