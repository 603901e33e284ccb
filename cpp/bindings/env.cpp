// What the learning environments stand on.
#include <memory>

#include "agent/observation.hpp"
#include "areas.hpp"
#include "env/vector_env.hpp"
#include "from_python.hpp"
#include "game/hand_access.hpp"
#include "gil.hpp"
#include "players.hpp"
#include "to_python.hpp"

namespace razz::bindings {
namespace {

using detail::VectorEnv;

struct Tables {
  VectorEnv env;
  py::tuple lineup;  // which keeps its compiled players alive
  py::object blame;
  bool busy = false;  // guarded by the GIL
};

Tables open_tables(py::handle tables, py::handle players, py::handle rules, py::handle stacks,
                   py::handle seed, const py::tuple& lineup, const py::object& blame) {
  const int seats = as_int(players, "players", 2, kMaxSeats);
  std::vector<std::shared_ptr<const detail::Agent>> agents(seats);
  if (!lineup.empty() && std::cmp_not_equal(lineup.size(), seats)) {
    throw Error("there are " + std::to_string(seats) + " players but the lineup has " +
                std::to_string(lineup.size()) + ": give None for each seat of your own");
  }
  for (std::size_t seat = 0; seat < lineup.size(); ++seat) {
    if (lineup[seat].is_none()) continue;
    const AnyPlayer player = player_of(lineup[seat]);
    if (needs_gil(player)) {
      wrong_type("a seat of a lineup",
                 "None, a built-in player's name, a Strategy or a NativePlayer", lineup[seat]);
    }
    agents[seat] = detail::agent_of(player);
  }
  return {{as_int(tables, "tables"), as_match(seats, rules, stacks, seed, py::bool_(false)),
           detail::Lineup(std::move(agents))},
          lineup,
          blame};
}

void refuse_if_busy(const Tables& tables) {
  if (tables.busy)
    throw Error("another thread is stepping this VectorEnv: give each thread its own");
}

// Gives `work` new arrays to fill, with the GIL released.
template <class Work>
py::tuple advance(Tables& tables, Work work) {
  const std::size_t rows = tables.env.size();
  const int players = tables.env.match().players();
  py::array_t<float> observation({rows, detail::observation_size(players)});
  py::array_t<bool> legal({rows, std::size_t{3}});
  py::array_t<std::int64_t> actor(static_cast<py::ssize_t>(rows));
  py::array_t<Chips> payoffs({rows, static_cast<std::size_t>(players)});
  py::array_t<bool> done(static_cast<py::ssize_t>(rows));
  const VectorEnv::Output output{observation.mutable_data(), legal.mutable_data(),
                                 actor.mutable_data(), payoffs.mutable_data(), done.mutable_data()};

  refuse_if_busy(tables);
  tables.busy = true;
  const auto release = [](Tables* held) { held->busy = false; };
  const std::unique_ptr<Tables, decltype(release)> guard(&tables, release);
  const std::exception_ptr failure = attempt([&] { Gil().without([&] { work(output); }); });
  if (failure) raise_failure(tables.blame, failure);
  return py::make_tuple(observation, legal, actor, payoffs, done);
}

py::tuple observe(const Hand& hand, int seat) {
  py::array_t<float> observation(
      static_cast<py::ssize_t>(detail::observation_size(hand.view().players())));
  py::array_t<bool> legal(3);
  if (seat == kNoSeat) throw Error("an observation needs a seat");
  const View view = hand.view(seat);
  const detail::PublicState state =
      public_state_of(detail::HandAccess::state(hand), hand.events(), {});
  detail::observe({&state, detail::down_cards(view.hole())}, seat, detail::roll_of(view),
                  observation.mutable_data(), legal.mutable_data());
  return py::make_tuple(observation, legal);
}

}  // namespace

void bind_env(py::module_& module) {
  private_class<Tables>(module, "Tables")
      .def(py::init(&open_tables))
      .def("copy",
           [](const Tables& tables) {
             refuse_if_busy(tables);
             return tables;
           })
      .def("reset",
           [](Tables& tables) {
             return advance(tables, [&](const auto& output) { tables.env.reset(output); });
           })
      .def("step", [](Tables& tables, py::handle given) {
        const std::vector<std::int64_t> actions =
            numbers_in(as_action_array(given, tables.env.size()), tables.env.size());
        return advance(tables, [&](const auto& output) { tables.env.step(actions, output); });
      });
  module.def("observe", observe);
  module.def("most_turns_on_a_street", detail::most_turns_on_a_street);
}

}  // namespace razz::bindings
