#pragma once

// The value networks' saved form. It is a checksummed file, which holds for each street from third
// the two widths, in 4 bytes each, and then the weights as 32-bit floats.
#include <string>

#include "system/checksummed_file.hpp"
#include "value/network.hpp"

namespace razz::detail::value {

std::string write_networks(const ValueNetworks& networks);
ValueNetworks read_networks(const ByteSource& source);

}  // namespace razz::detail::value
