razz_sources(razz
  built_in.cpp
  chip_inputs.cpp
  equity_tables.cpp
  multisets.cpp
  network.cpp
  network_file.cpp
  range_inputs.cpp
)
razz_kernel(kernel_network.cpp WITH_SCALAR)

# The networks are part of the library, so that `solve` needs no file. WebAssembly's host gives them.
if(NOT EMSCRIPTEN)
  set(networks ${PROJECT_SOURCE_DIR}/data/value.networks)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${networks})
  file(READ ${networks} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  file(CONFIGURE OUTPUT network_bytes.cxx @ONLY CONTENT [[
#include "value/built_in.hpp"
static const unsigned char kBytes[]{@bytes@};
std::string razz::detail::built_in_network_file() { return {kBytes, kBytes + sizeof kBytes}; }
]])
  target_sources(razz PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/network_bytes.cxx)
endif()
