razz_sources(razz
  agent.cpp
  c_player.cpp
  columns.cpp
  episode.cpp
  observation.cpp
)
razz_kernel(kernel_columns.cpp WITH_SCALAR)
