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

# clang-cl looks like MSVC to CMake, but has the vector types, and takes Clang's flags by a prefix.
string(COMPARE EQUAL "${CMAKE_CXX_COMPILER_ID}" MSVC razz_msvc_alone)
function(razz_gnu_flags result)
  if(MSVC)
    list(TRANSFORM ARGN PREPEND /clang: REGEX ^-[fm])
  elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND ARGN MATCHES -mavx)
    # On Windows, GCC spills vectors to a stack that it has not aligned for them.
    list(APPEND ARGN -Wa,-muse-unaligned-vector-move)
  endif()
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

function(razz_set_warnings target)
  if(RAZZ_WERROR AND NOT MSVC)
    target_compile_options(${target} PRIVATE -Werror -Wall -Wextra -Wpedantic -Wshadow
      -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
      $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>:-Wno-restrict>)
    # Counts are 64-bit on every platform, and each is bounded before it sizes or indexes memory.
    if(CMAKE_SIZEOF_VOID_P EQUAL 4)
      target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-shorten-64-to-32>)
    endif()
  endif()
endfunction()

function(razz_configure target)
  razz_set_warnings(${target})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cpp/src)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ${RAZZ_UNITY} UNITY_BUILD_MODE GROUP)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj)
  endif()
  if(razz_msvc_alone)
    target_compile_options(${target} PRIVATE /constexpr:steps10000000)
  else()
    # A fused multiply-add rounds differently, and a seed must give one result on every CPU.
    # The other two change no result, and let training's loops use vectors.
    razz_gnu_flags(exact -ffp-contract=off -fno-math-errno -fno-trapping-math)
    # So that the cache lines which a loop spans, and its speed, do not depend on the link order.
    razz_gnu_flags(aligned -falign-functions=64)
    target_compile_options(${target} PRIVATE ${exact} ${aligned})
  endif()
  if(MINGW)
    # So that none of the compiler's DLLs need go with it.
    target_link_options(${target} PRIVATE -static)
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
  razz_gnu_flags(flags ${ARGN})
  set_property(SOURCE ${file} TARGET_DIRECTORY razz PROPERTY COMPILE_OPTIONS ${flags})
endfunction()
