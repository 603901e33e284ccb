razz_sources(razz
  line.cpp
  tree.cpp
)
