razz_sources(razz
  optimiser.cpp
  parameters.cpp
  playouts.cpp
  range_traversal.cpp
  trainer.cpp
)
