# What every target has in common, and how a folder lists its sources.

# A project that includes this one chooses its own launcher.
if(razz_is_top_level AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(RAZZ_CCACHE ccache)
  if(RAZZ_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${RAZZ_CCACHE})
  endif()
endif()

# GCC 12 warns of its own std::string and AVX-512 headers.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  set(razz_avx512_warnings -Wno-maybe-uninitialized -Wno-uninitialized)
endif()

function(razz_set_warnings target)
  if(RAZZ_WERROR AND NOT MSVC)
    target_compile_options(${target} PRIVATE -Werror -Wall -Wextra -Wpedantic -Wshadow
      -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
      $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>:-Wno-restrict>)
  endif()
endfunction()

function(razz_configure target)
  razz_set_warnings(${target})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cpp/src)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ${RAZZ_UNITY} UNITY_BUILD_MODE GROUP)
  if(MSVC)
    target_compile_options(${target} PRIVATE /constexpr:steps10000000 /utf-8)
  else()
    # A fused multiply-add rounds differently, and a seed must give one result on every CPU.
    # The other two change no result, and let training's loops use vectors.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
    # So that the cache lines which a loop spans, and its speed, do not depend on the link order.
    target_compile_options(${target} PRIVATE -falign-functions=64)
  endif()
endfunction()

# A folder's files are compiled as one, so no two may define the same name, even privately.
function(razz_sources target)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
endfunction()

# A file of the C++ library that is compiled by itself.
function(razz_source_with_flags file)
  target_sources(razz PRIVATE ${file})
  set_property(SOURCE ${file} TARGET_DIRECTORY razz PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()
