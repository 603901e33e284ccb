// A strategy's saved form: what it was trained on, the accuracy of any search, and its charts. The
// version stands for the charts' meaning too: the buckets, the tables behind them, and the order.
#include "formats/strategy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "formats/fields.hpp"
#include "policy/chart_policy.hpp"
#include "razz/error.hpp"

namespace razz::detail {
namespace {

constexpr std::string_view kStrategySignature = "\x89razz strategy\r\n";
constexpr std::uint32_t kStrategyVersion = 1;

std::size_t bytes_of_bits() { return (all_charts() + 7) / 8; }

}  // namespace

void append_config(std::string& bytes, const TrainingConfig& config) {
  append_text(bytes, json::of_rules_alone(config.rules));
  unsigned tables = 0;
  for (const int others : config.tables) tables |= 1U << others;
  append_number(bytes, tables, 1);
  append_number(bytes, config.is_counter ? 1 : 0, 1);
  append_number(bytes, config.deals, 8);
  append_number(bytes, config.seed, 8);
}

TrainingConfig config_in(ChecksummedReader& file) {
  TrainingConfig config{.rules = json::rules_alone_from(file.text())};
  const std::uint64_t tables = file.number(1);
  for (int others = 0; others < kMaxSeats; ++others)
    config.tables.add(others, (tables >> others & 1) != 0);
  const std::uint64_t is_counter = file.number(1);
  config.is_counter = is_counter == 1;
  config.deals = static_cast<std::int64_t>(file.number(8));
  config.seed = file.number(8);
  if (tables == 0 || config.tables.has(0) || is_counter > 1 || config.deals < 1 ||
      config.deals > TrainingConfig::kMostDeals) {
    throw Error("it is damaged: no training is as it describes");
  }
  return config;
}

void append_charts(std::string& bytes, const std::function<std::string(std::size_t)>& bytes_of) {
  const std::size_t bits = bytes.size();
  bytes.append(bytes_of_bits(), '\0');
  for (std::size_t number = 0; number < all_charts(); ++number) {
    const std::string chart = bytes_of(number);
    if (chart.find_first_not_of('\0') == std::string::npos) continue;
    bytes[bits + number / 8] = static_cast<char>(bytes[bits + number / 8] | 1 << number % 8);
    bytes += chart;
  }
}

void read_charts(ChecksummedReader& file, std::size_t size,
                 const std::function<void(std::size_t, std::string_view)>& use) {
  const std::string bits = file.take(bytes_of_bits());
  for (std::size_t number = 0; number < 8 * bits.size(); ++number) {
    if ((bits[number / 8] >> number % 8 & 1) == 0) continue;
    if (number >= all_charts()) throw Error("it is damaged: it has too many charts");
    use(number, file.take(size));
  }
  if (file.left() > 0) throw Error("it is damaged: more follows its last chart");
}

std::uint64_t longest_with_charts(std::size_t size) {
  constexpr std::uint64_t kLongestHeading = 1 << 16;
  return kLongestHeading + bytes_of_bits() + all_charts() * size;
}

std::string write_strategy(const Strategy& strategy) {
  const ChartPolicy& charts = *parts_of(strategy).charts;
  std::string contents;
  append_config(contents, charts.config());
  append_number(contents, std::bit_cast<std::uint64_t>(parts_of(strategy).accuracy), 8);
  append_charts(contents, [&charts](std::size_t number) {
    return std::string(charts.chart(number).begin(), charts.chart(number).end());
  });
  return checksummed(kStrategySignature, kStrategyVersion, contents);
}

Strategy read_strategy(const ByteSource& source) {
  try {
    ChecksummedReader file(source, kStrategySignature, kStrategyVersion,
                           longest_with_charts(kLogitsInAChart));
    const auto charts = std::make_shared<ChartPolicy>(config_in(file));
    const Strategy strategy(charts);
    const std::uint64_t accuracy = file.number(8);
    read_charts(file, kLogitsInAChart, [&charts](std::size_t number, std::string_view bytes) {
      std::memcpy(charts->chart(number).data(), bytes.data(), bytes.size());
    });
    return accuracy == 0 ? strategy : strategy.with_search(std::bit_cast<double>(accuracy));
  } catch (const Error& error) {
    throw Error(std::string("cannot load the strategy: ") + error.what());
  }
}

}  // namespace razz::detail

void razz::Strategy::save(std::ostream& out) const {
  detail::sink_into(out, "the strategy")(detail::write_strategy(*this));
}

razz::Strategy razz::Strategy::load(std::istream& in) {
  return detail::read_strategy(detail::source_from(in, "the strategy"));
}
