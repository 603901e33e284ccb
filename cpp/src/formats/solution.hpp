#pragma once

#include <cstdint>
#include <memory>

#include "subgame/solved.hpp"
#include "system/checksummed_file.hpp"

namespace razz::detail {

std::uint64_t saved_size(const Solved& solved);
void write_solution(const Solved& solved, const ByteSink& sink);
std::shared_ptr<const Solved> read_solution(const ByteSource& source);

}  // namespace razz::detail
