razz_sources(razz
  lane_runner.cpp
  ledger.cpp
  run.cpp
  runner.cpp
  simulate.cpp
  tally.cpp
  win_rate.cpp
)

# Each hand begins with a copy of a State, for which GCC's own choice, rep movs, is slow to start.
razz_source_with_flags(built_in_run.cpp
  $<$<AND:$<BOOL:${RAZZ_X86_64}>,$<CXX_COMPILER_ID:GNU>>:-mstringop-strategy=libcall>)
