razz_sources(razz
  forward_pass.cpp
  games.cpp
  hyperparameters.cpp
  optimiser.cpp
  parameters.cpp
  playouts.cpp
  range_traversal.cpp
  trainer.cpp
  value_samples.cpp
)
razz_kernel(kernel_training.cpp WITH_SCALAR)
