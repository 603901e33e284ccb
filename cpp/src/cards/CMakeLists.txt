razz_sources(razz
  card.cpp
  card_reader.cpp
  scanner.cpp
)
