#pragma once

// A player with the C interface's signature. Python seats these too, so this is in the C++ library.
#include <cstdint>

#include "razz/razz.h"
#include "razz/view.hpp"

namespace razz::capi {

razz_view to_c(const View& view);

struct NativePlayer {
  /// What it returns, which may be no action.
  [[nodiscard]] std::int32_t answer(const View& view) const;
  Action operator()(const View& view) const { return detail::action_numbered(answer(view)); }

  razz_decide_fn decide;
  void* context;
};

}  // namespace razz::capi
