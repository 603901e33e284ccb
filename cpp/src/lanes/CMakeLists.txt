razz_sources(razz
  decisions.cpp
  setup.cpp
  table_block.cpp
)
razz_kernel(kernel_tables.cpp)
