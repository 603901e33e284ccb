#include "system/backend.hpp"

#include <array>
#include <atomic>
#include <cstdlib>
#include <string>

#include "razz/error.hpp"
#include "system/text.hpp"

#if defined(RAZZ_X86_KERNELS) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace razz::detail {
namespace {

struct X86 {
  bool avx2 = false;
  bool avx512 = false;
  bool wide_shuffles = false;
};

X86 probe_x86() {
#ifndef RAZZ_X86_KERNELS
  return {};
#elif defined(_MSC_VER)
  std::array<int, 4> basic{};
  std::array<int, 4> extended{};
  __cpuid(basic.data(), 1);
  __cpuidex(extended.data(), 7, 0);
  // The system must also save the wide registers.
  const auto saved = (basic[2] >> 27 & 1) != 0 ? _xgetbv(0) : 0;
  const auto has = [&](int bit) { return (extended[1] >> bit & 1) != 0; };
  const bool avx2 = (saved & 0x06) == 0x06 && has(3) && has(5);
  return {avx2, avx2 && (saved & 0xE0) == 0xE0 && has(16) && has(17) && has(30) && has(31),
          (extended[2] & 0x1042) == 0x1042};
#else
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
  return {avx2,
          avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
              __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"),
          __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
              __builtin_cpu_supports("avx512bitalg")};
#endif
}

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
