cmake_minimum_required(VERSION 3.20...4.1)
project(razz VERSION 0.2.0 LANGUAGES CXX)

option(RAZZ_PYTHON "Build the Python extension, razz._core" OFF)
option(RAZZ_WERROR "Turn warnings on and make them errors (for developers)" OFF)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE
   AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" razz_is_top_level)
option(RAZZ_INSTALL "Install the headers, libraries and package files" ${razz_is_top_level})
include(GNUInstallDirs)

function(razz_set_warnings target)
  if(RAZZ_WERROR AND NOT MSVC)
    target_compile_options(${target} PRIVATE -Werror -Wall -Wextra -Wpedantic -Wshadow
      -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      # GCC 12 finds these in its own std::string and AVX-512 headers.
      target_compile_options(${target} PRIVATE -Wno-restrict)
      set_property(SOURCE cpp/src/eval/kernel_avx512.cpp APPEND
        PROPERTY COMPILE_OPTIONS -Wno-maybe-uninitialized -Wno-uninitialized)
    endif()
  endif()
endfunction()

# The C++ library is shared if BUILD_SHARED_LIBS says so. On Windows it is always static, since
# the inline code in its headers reads its tables.
set(razz_kind STATIC)
if(BUILD_SHARED_LIBS AND NOT WIN32 AND NOT RAZZ_PYTHON)
  set(razz_kind SHARED)
endif()

add_library(razz ${razz_kind}
  cpp/src/advice/counsel.cpp
  cpp/src/advice/inference.cpp
  cpp/src/advice/playout.cpp
  cpp/src/advice/sampling.cpp
  cpp/src/advice/solving.cpp
  cpp/src/advice/spot.cpp
  cpp/src/capi/native_player.cpp
  cpp/src/cards/card.cpp
  cpp/src/cards/card_reader.cpp
  cpp/src/cards/scanner.cpp
  cpp/src/equity/answer.cpp
  cpp/src/equity/at_table.cpp
  cpp/src/equity/duel.cpp
  cpp/src/equity/equity.cpp
  cpp/src/equity/exact.cpp
  cpp/src/equity/hole_dealer.cpp
  cpp/src/equity/lows.cpp
  cpp/src/equity/matchup.cpp
  cpp/src/equity/misreading.cpp
  cpp/src/equity/notation.cpp
  cpp/src/equity/ranges.cpp
  cpp/src/equity/reading.cpp
  cpp/src/equity/runouts.cpp
  cpp/src/equity/runouts_scalar.cpp
  cpp/src/equity/starts.cpp
  cpp/src/equity/study.cpp
  cpp/src/equity/sweep.cpp
  cpp/src/equity/tokens.cpp
  cpp/src/equity/track.cpp
  cpp/src/eval/batch.cpp
  cpp/src/eval/eval.cpp
  cpp/src/eval/kernel_scalar.cpp
  cpp/src/eval/kernel_tables.cpp
  cpp/src/game/betting.cpp
  cpp/src/game/boards.cpp
  cpp/src/game/hand.cpp
  cpp/src/game/json_fields.cpp
  cpp/src/game/log.cpp
  cpp/src/game/moves.cpp
  cpp/src/game/pots.cpp
  cpp/src/game/rules.cpp
  cpp/src/game/rules_fields.cpp
  cpp/src/game/snapshot.cpp
  cpp/src/game/state.cpp
  cpp/src/game/steps.cpp
  cpp/src/game/view_json.cpp
  cpp/src/record/record.cpp
  cpp/src/record/recorded_pots.cpp
  cpp/src/record/replay.cpp
  cpp/src/record/sample.cpp
  cpp/src/record/saved_hand.cpp
  cpp/src/record/turns.cpp
  cpp/src/record/view_reader.cpp
  cpp/src/sim/built_in_run.cpp
  cpp/src/sim/columns.cpp
  cpp/src/sim/entrant.cpp
  cpp/src/sim/equity_player.cpp
  cpp/src/sim/guests.cpp
  cpp/src/sim/lanes/floor.cpp
  cpp/src/sim/lanes/guests.cpp
  cpp/src/sim/lanes/ledger.cpp
  cpp/src/sim/lanes/pit.cpp
  cpp/src/sim/lanes/setup.cpp
  cpp/src/sim/match.cpp
  cpp/src/sim/observation.cpp
  cpp/src/sim/pending_hand.cpp
  cpp/src/sim/players.cpp
  cpp/src/sim/run.cpp
  cpp/src/sim/simulate.cpp
  cpp/src/sim/tally.cpp
  cpp/src/sim/vector_env.cpp
  cpp/src/sim/win_rate.cpp
  cpp/src/solve/batch.cpp
  cpp/src/solve/converge.cpp
  cpp/src/solve/endgame.cpp
  cpp/src/solve/locks.cpp
  cpp/src/solve/node.cpp
  cpp/src/solve/removal.cpp
  cpp/src/solve/route.cpp
  cpp/src/solve/saved_solution.cpp
  cpp/src/solve/sheet.cpp
  cpp/src/solve/solve.cpp
  cpp/src/solve/solver.cpp
  cpp/src/solve/spot.cpp
  cpp/src/solve/walk.cpp
  cpp/src/strategy/book.cpp
  cpp/src/strategy/buckets.cpp
  cpp/src/strategy/charts.cpp
  cpp/src/strategy/mind.cpp
  cpp/src/strategy/saved_strategy.cpp
  cpp/src/strategy/search.cpp
  cpp/src/strategy/strategy.cpp
  cpp/src/strategy/strength.cpp
  cpp/src/system/backend.cpp
  cpp/src/system/cgroups.cpp
  cpp/src/system/cpus.cpp
  cpp/src/system/json.cpp
  cpp/src/system/memory.cpp
  cpp/src/system/sealed.cpp
  cpp/src/system/secure_random.cpp
  cpp/src/system/text.cpp
  cpp/src/system/threads.cpp
  cpp/src/system/wide_sum.cpp
  cpp/src/table/freezeout.cpp
  cpp/src/table/saved_table.cpp
  cpp/src/table/table.cpp
  cpp/src/table/tournament.cpp
  cpp/src/train/course.cpp
  cpp/src/train/duel.cpp
  cpp/src/train/exploitability.cpp
  cpp/src/train/playouts.cpp
  cpp/src/train/pupil.cpp
  cpp/src/train/response.cpp
  cpp/src/tree/line.cpp
  cpp/src/tree/tree.cpp
)
add_library(razz::razz ALIAS razz)
target_compile_features(razz PUBLIC cxx_std_20)
set(razz_headers
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(razz PUBLIC ${razz_headers} PRIVATE cpp/src)
set_target_properties(razz PROPERTIES
  OUTPUT_NAME razz++ CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
if(razz_kind STREQUAL "SHARED")
  # Only the C interface has a stable ABI, so each release of this one has a name of its own.
  set_target_properties(razz PROPERTIES SOVERSION ${PROJECT_VERSION} CXX_VISIBILITY_PRESET default)
else()
  set_target_properties(razz PROPERTIES CXX_VISIBILITY_PRESET hidden)
endif()

find_package(Threads REQUIRED)
target_link_libraries(razz PUBLIC Threads::Threads $<$<PLATFORM_ID:Windows>:bcrypt>)
if(MSVC)
  target_compile_options(razz PRIVATE /constexpr:steps10000000 /utf-8)
else()
  # A fused multiply-add rounds differently, and a seed must give one result on every CPU.
  set(razz_unfused -ffp-contract=off)
  # The other two change no result, and let training's loops use vectors.
  target_compile_options(razz PRIVATE ${razz_unfused} -fno-math-errno -fno-trapping-math)
  # So that the linker can leave out of each library what only the others call.
  target_compile_options(razz PRIVATE -ffunction-sections)
endif()

# Only a kernel's own file is built for its instruction set. The choice is made at run time.
include(CheckCXXSourceCompiles)
function(razz_targets result condition)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint main() {}" ${result})
endfunction()
razz_targets(RAZZ_X86_64 "defined(__x86_64__) || defined(_M_X64)")
razz_targets(RAZZ_ARM64 "defined(__aarch64__) || defined(_M_ARM64)")
if(RAZZ_X86_64)
  target_sources(razz PRIVATE cpp/src/eval/kernel_avx2.cpp cpp/src/eval/kernel_avx512.cpp)
  target_compile_definitions(razz PRIVATE RAZZ_X86_KERNELS)
  if(MSVC)
    set(avx2_flags /arch:AVX2)
    set(avx512_flags /arch:AVX512)
  else()
    set(avx2_flags -mavx2 -mbmi)
    set(avx512_flags -mavx512bw -mavx512vbmi -mavx512bitalg -mbmi)
  endif()
  set_property(SOURCE cpp/src/eval/kernel_avx2.cpp PROPERTY COMPILE_OPTIONS ${avx2_flags})
  set_property(SOURCE cpp/src/eval/kernel_avx512.cpp PROPERTY COMPILE_OPTIONS ${avx512_flags})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Each hand begins with a copy of a State, for which GCC's own choice, rep movs, is slow to start.
    set_property(SOURCE cpp/src/sim/built_in_run.cpp PROPERTY COMPILE_OPTIONS -mstringop-strategy=libcall)
  endif()
elseif(RAZZ_ARM64)
  target_sources(razz PRIVATE cpp/src/eval/kernel_neon.cpp)
  target_compile_definitions(razz PRIVATE RAZZ_NEON_KERNEL)
endif()
razz_set_warnings(razz)

# These are one source each, on GCC's and Clang's vector types, and are built once for each set.
function(razz_add_kernels isa)
  cmake_parse_arguments(PARSE_ARGV 1 kernels "" "" "SOURCES;FLAGS")
  add_library(razz_${isa} OBJECT ${kernels_SOURCES})
  target_compile_features(razz_${isa} PRIVATE cxx_std_20)
  target_compile_definitions(razz_${isa} PRIVATE RAZZ_ISA=${isa})
  target_compile_options(razz_${isa} PRIVATE ${kernels_FLAGS} ${razz_unfused})
  target_include_directories(razz_${isa} PRIVATE cpp/src)
  set_target_properties(razz_${isa} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  razz_set_warnings(razz_${isa})
  target_sources(razz PRIVATE $<TARGET_OBJECTS:razz_${isa}>)
endfunction()

set(kernels cpp/src/sim/lanes/kernel_columns.cpp cpp/src/solve/kernel_solver.cpp)
razz_add_kernels(scalar SOURCES ${kernels} FLAGS -DRAZZ_ONE_LANE)
list(APPEND kernels cpp/src/equity/kernel_runouts.cpp cpp/src/sim/lanes/kernel_tables.cpp)
if(RAZZ_X86_64 AND NOT MSVC)
  # Left to itself, GCC builds each constant vector from an integer, which takes an arithmetic unit.
  set(flags -mbmi $<$<CXX_COMPILER_ID:GNU>:-mtune-ctrl=^inter_unit_moves_to_vec>)
  razz_add_kernels(avx2 SOURCES ${kernels} FLAGS -mavx2 ${flags})
  razz_add_kernels(avx512 SOURCES ${kernels}
    FLAGS -mavx512f -mavx512bw -mavx512dq -mavx512vl ${flags})
  target_compile_definitions(razz PRIVATE RAZZ_X86_VECTORS)
elseif(RAZZ_ARM64 AND NOT MSVC)
  razz_add_kernels(neon SOURCES ${kernels})
  target_compile_definitions(razz PRIVATE RAZZ_NEON_VECTORS)
endif()

add_library(razz_c SHARED
  cpp/src/capi/advice.cpp
  cpp/src/capi/boundary.cpp
  cpp/src/capi/cards.cpp
  cpp/src/capi/hand.cpp
  cpp/src/capi/ranges.cpp
  cpp/src/capi/runs.cpp
  cpp/src/capi/solve.cpp
  cpp/src/capi/strategy.cpp
  cpp/src/capi/table.cpp
)
add_library(razz::c ALIAS razz_c)
target_link_libraries(razz_c PRIVATE razz)
target_include_directories(razz_c PUBLIC ${razz_headers} PRIVATE cpp/src)
target_compile_definitions(razz_c PRIVATE RAZZ_BUILDING_C RAZZ_VERSION="${PROJECT_VERSION}")
set_target_properties(razz_c PROPERTIES
  OUTPUT_NAME razz EXPORT_NAME c SOVERSION 1 CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden)
if(APPLE)
  target_link_options(razz_c PRIVATE "LINKER:-exported_symbol,_razz_*")
elseif(NOT WIN32)
  target_link_options(razz_c PRIVATE LINKER:--gc-sections "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/c-symbols.map")
endif()
if(razz_kind STREQUAL "SHARED")
  set_target_properties(razz_c PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
endif()
razz_set_warnings(razz_c)

# A wheel holds four copies of the core, so code outside the hottest loops is built smaller. The linker
# keeps the first copy of pybind11's inline code, so the first of the bindings must stay fast.
function(razz_optimise level)
  foreach(name ${ARGN})
    set_source_files_properties(cpp/${name}.cpp PROPERTIES
      COMPILE_OPTIONS $<$<CONFIG:Release>:${level}> SKIP_PRECOMPILE_HEADERS ON)
  endforeach()
endfunction()
# Other builds get no such flags, and so can keep their precompiled headers.
if(NOT MSVC AND (CMAKE_CONFIGURATION_TYPES OR CMAKE_BUILD_TYPE STREQUAL "Release"))
  razz_optimise(-Os
    bindings/advice src/advice/conduct src/advice/counsel src/advice/grade src/advice/solving
    src/advice/spot src/capi/advice src/record/turns
    bindings/module bindings/odds bindings/ranges bindings/replay bindings/rules bindings/solve
    bindings/strategy bindings/table bindings/tournament src/capi/boundary src/capi/ranges
    src/capi/runs src/capi/solve src/capi/strategy src/capi/table src/equity/equity
    src/equity/misreading src/equity/ranges src/equity/reading src/equity/starts src/game/json_fields
    src/game/rules_fields src/record/record src/record/recorded_pots src/record/replay
    src/record/saved_hand src/record/view_reader src/sim/win_rate src/solve/converge src/solve/locks
    src/solve/node src/solve/route src/solve/saved_solution src/solve/solve src/solve/solver
    src/solve/spot src/strategy/saved_strategy src/strategy/search src/strategy/strategy
    src/system/backend src/system/cgroups src/system/cpus src/system/memory src/system/text
    src/system/threads src/table/saved_table src/table/table src/train/course
    src/train/exploitability src/train/response src/tree/line)
  razz_optimise(-O2
    bindings/plain_hand src/advice/inference src/advice/playout src/advice/sampling
    src/capi/cards src/capi/hand src/equity/answer src/equity/at_table src/equity/lows
    src/equity/notation src/equity/study src/equity/tokens src/eval/batch src/game/boards
    src/game/moves src/game/view_json src/record/sample src/sim/guests src/sim/lanes/setup
    src/sim/match src/sim/run src/sim/simulate src/sim/vector_env src/solve/batch src/solve/endgame
    src/solve/kernel_solver src/solve/removal src/solve/sheet src/solve/walk src/system/json
    src/system/sealed src/table/freezeout src/table/tournament src/train/playouts src/tree/tree)
endif()

set(razz_EXPERT ${PROJECT_SOURCE_DIR}/data/expert.strategy CACHE INTERNAL "The expert's file")

if(RAZZ_INSTALL)
  include(cmake/install.cmake)
endif()

if(RAZZ_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 3.0 CONFIG REQUIRED)
  pybind11_add_module(_core
    cpp/bindings/batch.cpp
    cpp/bindings/cards.cpp
    cpp/bindings/columns.cpp
    cpp/bindings/equity.cpp
    cpp/bindings/from_python.cpp
    cpp/bindings/hand.cpp
    cpp/bindings/learning.cpp
    cpp/bindings/module.cpp
    cpp/bindings/odds.cpp
    cpp/bindings/players.cpp
    cpp/bindings/python.cpp
    cpp/bindings/ranges.cpp
    cpp/bindings/replay.cpp
    cpp/bindings/rules.cpp
    cpp/bindings/simulate.cpp
    cpp/bindings/solve.cpp
    cpp/bindings/strategy.cpp
    cpp/bindings/table.cpp
    cpp/bindings/to_python.cpp
    cpp/bindings/tournament.cpp
    cpp/bindings/view.cpp
    # After the others: see razz_optimise.
    cpp/bindings/advice.cpp
    cpp/bindings/plain_hand.cpp
    # Only Python calls these.
    cpp/src/advice/conduct.cpp
    cpp/src/advice/grade.cpp
  )
  target_link_libraries(_core PRIVATE razz)
  target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>)
  target_precompile_headers(_core PRIVATE cpp/bindings/python.hpp)
  target_include_directories(_core PRIVATE cpp/src)
  target_compile_definitions(_core PRIVATE RAZZ_VERSION="${PROJECT_VERSION}")
  razz_set_warnings(_core)
  install(TARGETS _core LIBRARY DESTINATION .)
endif()
