#pragma once

// The whole C++ interface. Nothing in razz::detail is part of it.
#include "razz/advice.hpp"          // IWYU pragma: export
#include "razz/any_player.hpp"      // IWYU pragma: export
#include "razz/batch.hpp"           // IWYU pragma: export
#include "razz/equity.hpp"          // IWYU pragma: export
#include "razz/error.hpp"           // IWYU pragma: export
#include "razz/eval.hpp"            // IWYU pragma: export
#include "razz/exploitability.hpp"  // IWYU pragma: export
#include "razz/group.hpp"           // IWYU pragma: export
#include "razz/hand.hpp"            // IWYU pragma: export
#include "razz/icm.hpp"             // IWYU pragma: export
#include "razz/ranges.hpp"          // IWYU pragma: export
#include "razz/simulate.hpp"        // IWYU pragma: export
#include "razz/solve.hpp"           // IWYU pragma: export
#include "razz/strategy.hpp"        // IWYU pragma: export
#include "razz/style.hpp"           // IWYU pragma: export
#include "razz/table.hpp"           // IWYU pragma: export
#include "razz/tournament.hpp"      // IWYU pragma: export
#include "razz/train.hpp"           // IWYU pragma: export
