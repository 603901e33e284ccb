"""Python's values as the C interface takes them."""

import c_library as lib
import razz


def c_rules(rules):
    fields = {name: getattr(rules, name) for name, _ in lib.Rules._fields_ if hasattr(rules, name)}
    fields["tie_break"] = list(razz.TieBreak).index(rules.tie_break)
    fields["odd_chip"] = list(razz.OddChip).index(rules.odd_chip)
    fields["passed_bring_in"] = int(rules.passed_bring_in == "optional")
    return lib.Rules(**fields | {"rake_cap": -1 if rules.rake_cap is None else rules.rake_cap})


def cards(places):
    return tuple(card for card in places if card != 255)


def seats(bits):
    return tuple(seat for seat in range(8) if bits >> seat & 1)
