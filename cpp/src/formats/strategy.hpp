#pragma once

#include <functional>
#include <string>

#include "policy/training_config.hpp"
#include "razz/strategy.hpp"
#include "system/checksummed_file.hpp"

namespace razz::detail {

std::string write_strategy(const Strategy& strategy);
Strategy read_strategy(const ByteSource& source);

// The parts that a training checkpoint has too.

/// The first version of either format that can hold it. Version 2 added a spread of rules, stacks,
/// a start, the charts for those, and a style.
std::uint32_t version_for(const TrainingConfig& config);
void append_config(std::string& bytes, const TrainingConfig& config, std::uint32_t version);
TrainingConfig config_in(ChecksummedReader& file);

/// A bit for each chart, and then those that have `bytes_of` other than all zero.
void append_charts(std::string& bytes, std::uint32_t version,
                   const std::function<std::string(std::size_t)>& bytes_of);
/// Reads the rest of the file. It calls `use(number, bytes)` on each chart that is there.
void read_charts(ChecksummedReader& file, std::size_t size,
                 const std::function<void(std::size_t, std::string_view)>& use);
/// No file of charts of this size is longer.
std::uint64_t longest_with_charts(std::size_t size);

}  // namespace razz::detail
