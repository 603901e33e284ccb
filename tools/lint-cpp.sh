#!/bin/sh
# Compiles all the C++ with warnings as errors, then runs clang-tidy on it. `make lint` calls this.
# Two thirds of clang-tidy's time is its path analysis, so that waits for `make lint-slow`, which
# passes --analyse.
set -eu
checks='-clang-analyzer-*,-portability-simd-intrinsics'
[ "${1:-}" != --analyse ] || checks='-*,clang-analyzer-*'

# File by file, which also shows that each includes what it needs.
cmake -GNinja -S tests/cpp -B build/lint --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
  -DRAZZ_UNITY=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DRAZZ_WERROR=ON -DRAZZ_PYTHON=ON \
  -DPython_EXECUTABLE="$(command -v python)" -Dpybind11_DIR="$(python -m pybind11 --cmakedir)"
targets=all
if grep -qs '^RAZZ_WERROR:.*=ON' build/dev/CMakeCache.txt; then
  # The package has just been built that way, which leaves the tests' own programs.
  targets=$(ninja -C build/lint -t targets all | sed -n 's|^\(CMakeFiles/.*\.o\):.*|\1|p')
fi
cmake --build build/lint -- --quiet -k 0 ${targets:?}

find cpp tests examples bench -name '*.cpp' ! -name 'kernel_avx*' ! -name 'kernel_neon*' \
  ! -name 'kernel_simd128*' | sort |
  xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy --quiet -p build/lint --checks="$checks" --extra-arg=-Wno-unknown-warning-option

# The kernels that are built for one instruction set need no library headers, so any machine can check them all.
kernel() {
  file=cpp/src/$1.cpp
  shift
  clang-tidy --quiet --checks=-portability-simd-intrinsics "$file" -- \
    -std=c++20 -ffreestanding -Icpp/src -Wall -Wextra "$@"
}
clang-tidy --quiet js/host.cpp -- -std=c++20 -Icpp/include -Icpp/src -Wno-unknown-attributes
kernel eval/kernel_avx2 --target=x86_64-linux-gnu -mavx2 -mbmi
kernel eval/kernel_avx512 --target=x86_64-linux-gnu -mavx512bw -mavx512vbmi -mavx512bitalg -mbmi
kernel eval/kernel_neon --target=aarch64-linux-gnu
kernel eval/kernel_simd128 --target=wasm32 -msimd128 -pthread
for name in equity/kernel_runouts lanes/kernel_tables cfr/kernel_regret_update \
  policy/kernel_charts analysis/kernel_holes train/kernel_training value/kernel_network; do
  kernel $name --target=aarch64-linux-gnu -DRAZZ_ISA=neon
  kernel $name --target=wasm32 -msimd128 -pthread -DRAZZ_ISA=simd128
done
