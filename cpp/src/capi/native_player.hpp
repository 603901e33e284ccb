#pragma once

// A player with the C interface's signature. Python seats these too, so this is in the C++ library.
#include "razz/razz.h"
#include "razz/view.hpp"

namespace razz::capi {

razz_view to_c(const View& view);

struct NativePlayer {
  Action operator()(const View& view) const;

  razz_decide_fn decide;
  void* context;
};

}  // namespace razz::capi
