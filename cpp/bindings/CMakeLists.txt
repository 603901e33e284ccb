if(CMAKE_CROSSCOMPILING AND WIN32)
  # Its Python cannot be run here. Python_INCLUDE_DIR and Python_LIBRARY say which it is.
  find_package(Python 3.11 REQUIRED COMPONENTS Development.Module)
  set(PYBIND11_USE_CROSSCOMPILING ON)
  set(PYTHON_IS_DEBUG OFF)
  set(PYTHON_MODULE_DEBUG_POSTFIX "")
  set(PYTHON_MODULE_EXTENSION .pyd)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
endif()
find_package(pybind11 3.0 CONFIG REQUIRED)

# As one file they gain nothing from pybind11's link-time optimisation, which NO_EXTRAS leaves off.
pybind11_add_module(_core NO_EXTRAS)
razz_configure(_core)
razz_sources(_core
  advice.cpp
  batch.cpp
  cards.cpp
  columns.cpp
  env.cpp
  equity.cpp
  from_python.cpp
  hand.cpp
  module.cpp
  networks.cpp
  odds.cpp
  players.cpp
  python.cpp
  ranges.cpp
  replay.cpp
  review.cpp
  rules.cpp
  simulate.cpp
  solve.cpp
  strategy.cpp
  table.cpp
  to_python.cpp
  tournament.cpp
  view.cpp
)
target_link_libraries(_core PRIVATE razz)
target_compile_definitions(_core PRIVATE RAZZ_VERSION="${PROJECT_VERSION}")
install(TARGETS _core LIBRARY DESTINATION .)
