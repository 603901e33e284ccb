razz_sources(razz
  decisions.cpp
  record.cpp
  recorded_pots.cpp
  replay.cpp
  sample.cpp
)
