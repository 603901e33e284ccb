#pragma once

namespace razz::detail {

/// What this CPU runs, and its operating system allows. All are false on another architecture.
struct X86 {
  bool avx2 = false;
  bool avx512 = false;
  bool wide_shuffles = false;  // VBMI, VBMI2 and BITALG
};

X86 probe_x86();

}  // namespace razz::detail
