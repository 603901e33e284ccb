# The package's WebAssembly module. tools/build.sh runs this under Emscripten.
cmake_minimum_required(VERSION 3.20...4.1)
project(razz_js LANGUAGES CXX)
if(NOT EMSCRIPTEN OR EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "This needs Emscripten 4 or later, and is configured by emcmake.")
endif()

add_compile_options(-fwasm-exceptions -msimd128)
add_subdirectory(.. razz)

add_executable(module host.cpp generated/layout.cpp)
razz_set_warnings(module)
target_compile_features(module PRIVATE cxx_std_20)
target_include_directories(module PRIVATE ../cpp/src)
target_link_libraries(module PRIVATE razz::c)
set(exports ${PROJECT_SOURCE_DIR}/generated/exports.txt)
set_target_properties(module PROPERTIES OUTPUT_NAME razz SUFFIX .wasm LINK_DEPENDS ${exports})
# It stands alone, without Emscripten's JavaScript: src/core.ts gives it the little that it imports.
target_link_options(module PRIVATE -fwasm-exceptions -msimd128 --no-entry -sSTANDALONE_WASM
  -sEXPORTED_FUNCTIONS=@${exports} -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=4MB
  -sSTACK_SIZE=2MB -Wno-version-check LINKER:--stack-first LINKER:--wrap=emscripten_get_heap_max)
