razz_sources(razz
  batch.cpp
  eval.cpp
  kernel_scalar.cpp
  lookup_tables.cpp
)

# Only a kernel's own file is built for its instruction set. The choice is made at run time.
if(RAZZ_X86_64 AND razz_msvc_alone)
  razz_source_with_flags(kernel_avx2.cpp /arch:AVX2)
  razz_source_with_flags(kernel_avx512.cpp /arch:AVX512)
elseif(RAZZ_X86_64)
  razz_source_with_flags(kernel_avx2.cpp -mavx2 -mbmi)
  razz_source_with_flags(kernel_avx512.cpp -mavx512bw -mavx512vbmi -mavx512bitalg -mbmi
    ${razz_avx512_warnings})
elseif(RAZZ_ARM64)
  razz_source_with_flags(kernel_neon.cpp)
elseif(EMSCRIPTEN)
  razz_source_with_flags(kernel_simd128.cpp -msimd128)
endif()
