razz_sources(razz
  vector_env.cpp
)
