cmake_minimum_required(VERSION 3.20...4.1)
project(razz VERSION 0.2.0 LANGUAGES CXX)

option(RAZZ_PYTHON "Build the Python extension, razz._core" OFF)
option(RAZZ_UNITY "Compile each folder as one file, which is much quicker" ON)
option(RAZZ_WERROR "Turn warnings on and make them errors (for developers)" OFF)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE
   AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" razz_is_top_level)
option(RAZZ_INSTALL "Install the headers, libraries and package files" ${razz_is_top_level})
include(GNUInstallDirs)

include(cmake/targets.cmake)

# The C++ library is shared if BUILD_SHARED_LIBS says so. On Windows it is always static, since
# the inline code in its headers reads its tables.
set(razz_kind STATIC)
if(BUILD_SHARED_LIBS AND NOT WIN32 AND NOT RAZZ_PYTHON)
  set(razz_kind SHARED)
endif()
set(razz_headers
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(razz ${razz_kind})
add_library(razz::razz ALIAS razz)
razz_configure(razz)
target_compile_features(razz PUBLIC cxx_std_20)
target_include_directories(razz PUBLIC ${razz_headers})
set_target_properties(razz PROPERTIES OUTPUT_NAME razz++)
if(razz_kind STREQUAL "SHARED")
  # Only the C interface has a stable ABI, so each release of this one has a name of its own.
  set_target_properties(razz PROPERTIES SOVERSION ${PROJECT_VERSION} CXX_VISIBILITY_PRESET default)
endif()
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(razz PUBLIC Threads::Threads $<$<PLATFORM_ID:Windows>:bcrypt>)
endif()
include(cmake/kernels.cmake)

# WebAssembly is linked whole.
if(EMSCRIPTEN)
  add_library(razz_c STATIC)
else()
  add_library(razz_c SHARED)
endif()
add_library(razz::c ALIAS razz_c)
razz_configure(razz_c)
target_link_libraries(razz_c PRIVATE razz)
target_include_directories(razz_c PUBLIC ${razz_headers})
target_compile_definitions(razz_c PRIVATE RAZZ_BUILDING_C RAZZ_VERSION="${PROJECT_VERSION}")
set_target_properties(razz_c PROPERTIES OUTPUT_NAME razz EXPORT_NAME c SOVERSION 1)
if(WIN32)
  set_target_properties(razz_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(razz_c PRIVATE
    "LINKER:-exported_symbols_list,${PROJECT_SOURCE_DIR}/cmake/c-symbols-apple.txt")
elseif(NOT EMSCRIPTEN)
  target_link_options(razz_c PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/c-symbols.map")
endif()
if(razz_kind STREQUAL "SHARED")
  set_target_properties(razz_c PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
endif()

# Each folder uses only those before it.
foreach(folder system cards eval game replay equity tree cfr value subgame policy agent lanes sim
               env train analysis table formats capi)
  add_subdirectory(cpp/src/${folder})
endforeach()

set(razz_EXPERT ${PROJECT_SOURCE_DIR}/data/expert.strategy CACHE INTERNAL "The expert's file")
set(razz_SCHEMAS ${PROJECT_SOURCE_DIR}/data/schemas CACHE INTERNAL "The JSON Schemas' folder")

if(RAZZ_INSTALL)
  include(cmake/install.cmake)
endif()
if(RAZZ_PYTHON)
  add_subdirectory(cpp/bindings)
endif()
