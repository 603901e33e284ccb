razz_sources(razz
  card_removal.cpp
  convergence.cpp
  regret_layout.cpp
  round_batch.cpp
  solver.cpp
  traversal.cpp
)
razz_kernel(kernel_regret_update.cpp WITH_SCALAR)
