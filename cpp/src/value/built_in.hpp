#pragma once

#include <string>

namespace razz::detail {

namespace value {
class ValueNetwork;

/// For the end of third, fourth or fifth street.
const ValueNetwork& built_in_network(int street);
}  // namespace value

/// The bytes of data/value.networks. The build defines this, or else WebAssembly's host does.
std::string built_in_network_file();

}  // namespace razz::detail
