razz_sources(razz
  analysis.cpp
  best_response.cpp
  deal_sampler.cpp
  exploitability.cpp
  fit.cpp
  grade.cpp
  hand_stats.cpp
  opponent_models.cpp
  prize_model.cpp
  range_advice.cpp
  request.cpp
  sampled_values.cpp
  solved_values.cpp
  style_evidence.cpp
  typed_spot.cpp
)
razz_kernel(kernel_holes.cpp WITH_SCALAR)
