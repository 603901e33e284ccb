razz_sources(razz
  freezeout.cpp
  table.cpp
  tournament.cpp
)
