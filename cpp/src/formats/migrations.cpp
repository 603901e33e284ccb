#include "formats/migrations.hpp"

#include <limits>

#include "formats/fields.hpp"
#include "game/log.hpp"
#include "game/moves.hpp"
#include "razz/error.hpp"

namespace razz::detail::json {
namespace {

// Version 3 added what only a real table does.
void add_table_fields_to_view(Value& view) {
  std::vector<Event> events;
  for (const Value& fields : view["events"].items(0, kMostEvents)) {
    events.push_back({.kind = static_cast<EventKind>(fields["kind"].choice(kEventNames)),
                      .cards = cards_from(fields["cards"], 7)});
  }
  const auto players = static_cast<int>(view["stacks"].items(2, kMaxSeats).size());
  view.add("turn", number(turns_in(events)));
  view.add("dealt_in", list(Seats::first(players), number));
}

void add_table_fields_to_hand(Value& hand) {
  const Value actions = hand.take("actions");
  hand.add("moves", list(actions.items(0, kMostSteps), [](const Value& action) {
             return '[' + name(kMoveNames.at(action.number(0, 2))) + ",null,[]]";
           }));
  hand.add("dealer", name("auto"));
  hand.add("showdown", name("all"));
  hand.add("antes", "[]");
}

}  // namespace

int migrate_rules(Value& saved) {
  const auto version =
      static_cast<int>(saved["version"].number(1, std::numeric_limits<int>::max()));
  if (version > kVersion) throw Error("it comes from a later release of razz");
  for (const RulesField& field : rules_fields()) {
    if (field.version > version) saved["rules"].add(field.name, of_field(field, Rules()));
  }
  return version;
}

void migrate_view(Value& saved) {
  if (migrate_rules(saved) < 3) add_table_fields_to_view(saved);
}

void migrate_hand(Value& saved) {
  const int version = migrate_rules(saved);
  if (version < 3) add_table_fields_to_hand(saved);
  if (version < 4 && !saved["record"].is_null()) {
    const bool is_trimmed = saved["record"].take("trim_antes").flag();
    saved["record"].add("ante_kind", name(is_trimmed ? "trimmed" : "untrimmed"));
  }
  // Version 4 changed these two rules, and version 5 began to state them.
  if (version < 5) {
    saved.add("dead_antes", flag(version == 4));
    saved.add("side_pots_first", flag(version == 4));
  }
}

void migrate_table(Value& saved) {
  if (migrate_rules(saved) < 3) throw Error("no release has saved a table of this version");
  if (!saved["hand"].is_null()) migrate_hand(saved["hand"]);
}

}  // namespace razz::detail::json
