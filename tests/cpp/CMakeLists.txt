cmake_minimum_required(VERSION 3.20...4.1)
project(razz_tests LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_subdirectory(../.. razz)

function(program name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE . ../../cpp/src)
  target_link_libraries(${name} PRIVATE razz::razz razz::c)
  razz_set_warnings(${name})
endfunction()

program(invariants invariants.cpp)
program(kuhn kuhn.cpp)
program(new_policy new_policy.cpp)
program(perft perft.cpp)
program(threads threads.cpp)
program(table_steps ../../bench/table_steps.cpp)
program(own_player ../../examples/cpp/own_player.cpp)
target_compile_definitions(own_player PRIVATE EXPERT="${razz_EXPERT}")
foreach(target cards ranges saved_hands solutions strategies networks views c_calls)
  if(LIBFUZZER)
    program(fuzz_${target} ../fuzz/${target}.cpp)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  else()
    program(fuzz_${target} ../fuzz/${target}.cpp ../fuzz/random_inputs.cpp)
  endif()
endforeach()

# Without the C library, since these are also linked statically for other CPUs.
foreach(name all_hands charts lanes)
  add_executable(${name} ${name}.cpp)
  target_include_directories(${name} PRIVATE ../../cpp/src)
  target_link_libraries(${name} PRIVATE razz::razz)
  razz_set_warnings(${name})
endforeach()

# QEMU has no AVX-512, so that kernel is also built on SIMDe, which writes intrinsics in plain C.
if(EMULATE_AVX512)
  file(WRITE ${PROJECT_BINARY_DIR}/emulated/immintrin.h [[
#include <simde/x86/avx512.h>
#define __mmask64 simde__mmask64
#define _mm512_mask_cmpneq_epi8_mask(k, a, b) ((k) & ~_mm512_cmpeq_epi8_mask(a, b))
#define _mm512_testn_epi8_mask(a, b) (~_mm512_test_epi8_mask(a, b))
#define _mm512_mask_testn_epi8_mask(k, a, b) ((k) & ~_mm512_test_epi8_mask(a, b))
#define _tzcnt_u64 __builtin_ctzll
]])
  add_library(emulated OBJECT ../../cpp/src/eval/kernel_avx512.cpp)
  target_compile_features(emulated PRIVATE cxx_std_20)
  target_compile_definitions(emulated PRIVATE
    SIMDE_ENABLE_NATIVE_ALIASES SIMDE_NO_NATIVE rank_avx512=rank_emulated)
  target_compile_options(emulated PRIVATE -O1 -Wno-psabi)
  target_include_directories(emulated PRIVATE ${PROJECT_BINARY_DIR}/emulated PUBLIC ../../cpp/src)
  target_compile_definitions(all_hands PRIVATE
    RAZZ_EMULATED_KERNEL=rank_emulated rank_avx512=rank_emulated)
  target_link_libraries(all_hands PRIVATE emulated)
endif()
