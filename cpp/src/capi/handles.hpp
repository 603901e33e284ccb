#pragma once

// What the C interface's pointers point to, where more than one of its parts looks inside.
#include "razz/hand.hpp"
#include "razz/strategy.hpp"

struct razz_hand {
  razz::Hand hand;
};

struct razz_strategy {
  razz::Strategy strategy;
};
