#pragma once

// A player with the C interface's signature.
#include <cstdint>

#include "razz/razz.h"
#include "razz/view.hpp"

namespace razz::detail {

razz_view c_view_of(const View& view);

struct CPlayer {
  /// What it returns, which may be no action.
  [[nodiscard]] std::int32_t answer(const View& view) const;
  Action operator()(const View& view) const { return action_numbered(answer(view)); }

  razz_decide_fn decide;
  void* context;
};

}  // namespace razz::detail
