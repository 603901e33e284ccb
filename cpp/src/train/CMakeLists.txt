razz_sources(razz
  parameters.cpp
  playouts.cpp
  range_traversal.cpp
  trainer.cpp
)
