#include "value/built_in.hpp"

#include "value/network_file.hpp"

namespace razz::detail::value {

const ValueNetwork& built_in_network(int street) {
  // Never freed, since a daemon thread may still be searching as the process ends.
  static const ValueNetworks& networks =
      *new ValueNetworks(read_networks(source_from(built_in_network_file())));
  return networks[street - 3];
}

}  // namespace razz::detail::value
