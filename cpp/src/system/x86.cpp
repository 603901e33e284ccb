// It needs no library, so that it can be compiled for Windows from anywhere.
#include "system/x86.hpp"

#if defined(RAZZ_X86_KERNELS) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace razz::detail {

X86 probe_x86() {
#ifndef RAZZ_X86_KERNELS
  return {};
#elif defined(_MSC_VER)
  int basic[4]{};
  int extended[4]{};
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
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

}  // namespace razz::detail
