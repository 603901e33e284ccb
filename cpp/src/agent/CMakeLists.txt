razz_sources(razz
  agent.cpp
  c_player.cpp
  columns.cpp
  decide.cpp
  decision_batch.cpp
  episode.cpp
  lineup.cpp
  observation.cpp
  recorder.cpp
  scheduler.cpp
)
razz_kernel(kernel_columns.cpp WITH_SCALAR)
