#include "value/network_file.hpp"

#include <bit>

#include "razz/error.hpp"

namespace razz::detail::value {
namespace {

constexpr std::string_view kNetworksSignature = "\x89razz networks\r\n";
// It stands for the inputs and the layers too.
constexpr std::uint32_t kNetworksVersion = 1;
constexpr std::uint64_t kLongestNetworks = 5'000'000;

ValueNetwork network_in(ChecksummedReader& file) {
  const auto width = static_cast<std::size_t>(file.number(4));
  const auto context_width = static_cast<std::size_t>(file.number(4));
  std::vector<float> weights(ValueNetwork::weights_for(width, context_width));
  const std::string bytes = file.take(4 * weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i)
    weights[i] = std::bit_cast<float>(static_cast<std::uint32_t>(number_in({&bytes[4 * i], 4})));
  return {width, context_width, std::move(weights)};
}

}  // namespace

std::string write_networks(const ValueNetworks& networks) {
  std::string bytes;
  for (const ValueNetwork& network : networks) {
    append_number(bytes, network.width(), 4);
    append_number(bytes, network.context_width(), 4);
    for (const float weight : network.weights())
      append_number(bytes, std::bit_cast<std::uint32_t>(weight), 4);
  }
  return checksummed(kNetworksSignature, kNetworksVersion, bytes);
}

ValueNetworks read_networks(const ByteSource& source) {
  try {
    ChecksummedReader file(source, kNetworksSignature, kNetworksVersion, kLongestNetworks);
    ValueNetworks networks{network_in(file), network_in(file), network_in(file)};
    if (file.left() != 0) throw Error("it is damaged: more follows the last network");
    return networks;
  } catch (const Error& error) {
    throw Error(std::string("cannot load the value networks: ") + error.what(),
                ErrorCode::bad_save);
  }
}

}  // namespace razz::detail::value
