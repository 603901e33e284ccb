// A player of one's own, compiled into the simulator; then a hand, an equity and the expert.
#include <exception>
#include <fstream>
#include <iostream>
#include <razz/razz.hpp>

namespace {

// Raises with the lowest board, and now and then as a bluff. Otherwise it calls.
struct LowBoard {
  double bluffs = 0;

  razz::Action operator()(const razz::View& view) const {
    const auto own = razz::evaluate_board(view.board(view.seat()));
    bool lowest = true;
    for (const int seat : view.live())
      lowest = lowest && own <= razz::evaluate_board(view.board(seat));
    const bool bets = lowest || view.random() < bluffs;
    return bets && view.can_raise() ? razz::Action::raise : razz::Action::call;
  }
};

}  // namespace

int main() try {
  const LowBoard player{.bluffs = 0.1};
  const razz::SimulationResult result =
      razz::simulate({.hands = 20'000, .seed = 1, .duplicate = true}, player, razz::Player::tight);
  std::cout << "net " << result.net[0] << ", or " << result.big_bets_per_100[0] << " +- "
            << result.ci95[0] << " big bets per 100\n";

  razz::Hand hand(razz::Rules{.small_bet = 20}, {500, 300}, 1);
  while (!hand.is_over()) hand.act(player(hand.view(hand.view().actor())));
  std::cout << "seat 0 nets " << hand.payoffs()[0] << '\n';

  std::cout << "equity " << razz::equity({"A23", "(xx)8"}, {.dead = "KQ7"}).equity[0] << '\n';

  std::ifstream file(EXPERT, std::ios::binary);  // the path comes from CMakeLists.txt
  const razz::Strategy expert = razz::Strategy::load(file);
  std::cout << "the expert nets "
            << razz::simulate({.hands = 20'000, .seed = 1}, expert, player).net[0] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
