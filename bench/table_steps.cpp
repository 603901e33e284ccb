// For each line that it reads, takes that many steps at a table of six experts, and prints the
// turn. bench/javascript.mjs does the same.
#include <fstream>
#include <iostream>
#include <razz/razz.hpp>
#include <span>

int main(int count, char** arguments) try {
  std::ifstream file(std::span(arguments, count).back(), std::ios::binary);
  const razz::Strategy expert = razz::Strategy::load(file);
  razz::Table table({.seats = 6, .seed = 1, .showdown = razz::Showdown::all});
  for (int seat = 0; seat < table.seats(); ++seat) table.sit(seat, 1'000'000'000);
  for (int steps = 0; std::cin >> steps; std::cout << table.turn() << '\n' << std::flush) {
    while (steps > 0) {
      if (const auto wait = table.waiting_for()) {
        table.act(razz::decide(expert, table.view(wait->seat)), wait->seat, table.turn());
        --steps;
      } else {
        table.start_hand();
      }
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
