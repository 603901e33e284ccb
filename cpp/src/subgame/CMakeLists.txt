razz_sources(razz
  locks.cpp
  node.cpp
  path.cpp
  solve.cpp
  spot.cpp
  spot_game.cpp
)
