// A strategy's saved form: what it was trained on, the accuracy and street of any search, its style
// and its charts. The version stands for the charts' meaning too: the buckets, the tables behind
// them, and the order.
#include "formats/strategy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "formats/fields.hpp"
#include "policy/chart_policy.hpp"
#include "razz/error.hpp"

namespace razz::detail {
namespace {

constexpr std::string_view kStrategySignature = "\x89razz strategy\r\n";
constexpr std::uint32_t kStrategyVersion = 3;
// Version 3 names the street that a search begins on. Before it, that was this one.
constexpr int kUsualSearchStreet = 6;
constexpr const char* kNoSuchTraining = "it is damaged: no training is as it describes";

std::size_t charts_in(std::uint32_t version) {
  return version == 1 ? kFirstChart<26> : all_charts();
}

constexpr std::array kSettings{&Style::looseness, &Style::aggression, &Style::noise};

void append_games(std::string& bytes, const TrainingConfig& config) {
  append_number(bytes, config.rules.size() - 1, 2);
  for (const Rules& rules : std::span(config.rules).subspan(1))
    append_text(bytes, json::of_rules_alone(rules));
  append_number(bytes, config.stacks.size(), 2);
  for (const std::vector<Chips>& some : config.stacks) {
    append_number(bytes, some.size(), 1);
    for (const Chips stack : some) append_number(bytes, stack, 8);
  }
}

void read_games(ChecksummedReader& file, TrainingConfig& config) {
  for (std::uint64_t more = file.number(2); more > 0; --more)
    config.rules.push_back(json::rules_alone_from(file.text()));
  config.stacks.resize(file.number(2));
  for (std::vector<Chips>& some : config.stacks) {
    some.resize(file.number(1));
    for (Chips& stack : some) stack = static_cast<Chips>(file.number(8));
  }
  config.check_games();
}

// It begins with its tables, and with none there is no more.
void append_start(std::string& bytes, const std::optional<Coverage>& start) {
  append_number(bytes, start ? start->tables.bits() : 0, 1);
  if (!start) return;
  append_number(bytes, start->cap, 1);
  append_number(bytes, start->cap_with_others, 1);
  // Its stacks: deep ones, both kinds, or short ones.
  append_number(bytes, start->has_deep_stacks ? unsigned{start->has_short_stacks} : 2, 1);
  for (const auto [least, most] : start->stakes) {
    append_number(bytes, least, 2);
    append_number(bytes, most, 2);
  }
}

std::optional<Coverage> start_in(ChecksummedReader& file) {
  Coverage start{.tables = Seats::of_bits(static_cast<std::uint8_t>(file.number(1)))};
  if (start.tables.empty()) return std::nullopt;
  start.cap = static_cast<std::uint8_t>(file.number(1));
  start.cap_with_others = static_cast<std::uint8_t>(file.number(1));
  const std::uint64_t stacks = file.number(1);
  start.has_short_stacks = stacks > 0;
  start.has_deep_stacks = stacks < 2;
  for (Coverage::Interval& stake : start.stakes) {
    stake.least = static_cast<std::uint16_t>(file.number(2));
    stake.most = static_cast<std::uint16_t>(file.number(2));
  }
  if (start.tables.has(0) || start.cap > Coverage::kHighestCap ||
      start.cap_with_others > start.cap || stacks > 2) {
    throw Error(kNoSuchTraining);
  }
  return start;
}

Style style_in(ChecksummedReader& file) {
  Style style;
  for (const auto setting : kSettings) {
    for (double& number : style.*setting) number = std::bit_cast<double>(file.number(8));
  }
  return style;
}

}  // namespace

std::uint32_t version_for(const TrainingConfig& config) {
  return config.rules.size() == 1 && config.stacks.empty() && !config.start ? 1 : 2;
}

void append_config(std::string& bytes, const TrainingConfig& config, std::uint32_t version) {
  append_text(bytes, json::of_rules_alone(config.rules.front()));
  append_number(bytes, config.tables.bits(), 1);
  append_number(bytes, config.is_counter ? 1 : 0, 1);
  append_number(bytes, config.deals, 8);
  append_number(bytes, config.seed, 8);
  if (version == 1) return;
  append_games(bytes, config);
  append_start(bytes, config.start);
}

TrainingConfig config_in(ChecksummedReader& file) {
  TrainingConfig config{.rules = {json::rules_alone_from(file.text())}};
  config.tables = Seats::of_bits(static_cast<std::uint8_t>(file.number(1)));
  const std::uint64_t is_counter = file.number(1);
  config.is_counter = is_counter == 1;
  config.deals = static_cast<std::int64_t>(file.number(8));
  config.seed = file.number(8);
  if (config.tables.empty() || config.tables.has(0) || is_counter > 1 || config.deals < 1 ||
      config.deals > TrainingConfig::kMostDeals) {
    throw Error(kNoSuchTraining);
  }
  if (file.version() == 1) return config;
  read_games(file, config);
  config.start = start_in(file);
  return config;
}

void append_charts(std::string& bytes, std::uint32_t version,
                   const std::function<std::string(std::size_t)>& bytes_of) {
  const std::size_t bits = bytes.size();
  bytes.append((charts_in(version) + 7) / 8, '\0');
  for (std::size_t number = 0; number < charts_in(version); ++number) {
    const std::string chart = bytes_of(number);
    if (chart.find_first_not_of('\0') == std::string::npos) continue;
    bytes[bits + number / 8] = static_cast<char>(bytes[bits + number / 8] | 1 << number % 8);
    bytes += chart;
  }
}

void read_charts(ChecksummedReader& file, std::size_t size,
                 const std::function<void(std::size_t, std::string_view)>& use) {
  const std::size_t charts = charts_in(file.version());
  const std::string bits = file.take((charts + 7) / 8);
  for (std::size_t number = 0; number < 8 * bits.size(); ++number) {
    if ((bits[number / 8] >> number % 8 & 1) == 0) continue;
    if (number >= charts) throw Error("it is damaged: it has too many charts");
    use(number, file.take(size));
  }
  if (file.left() > 0) throw Error("it is damaged: more follows its last chart");
}

std::uint64_t longest_with_charts(std::size_t size) {
  constexpr std::uint64_t kLongestHeading = 1 << 19;
  return kLongestHeading + all_charts() * (1 + size);
}

std::string write_strategy(const Strategy& strategy) {
  const ChartPolicy& charts = *parts_of(strategy).charts;
  std::string contents;
  const StrategyParts& parts = parts_of(strategy);
  std::uint32_t version = strategy.style() == Style() ? version_for(charts.config()) : 2;
  if (parts.accuracy > 0 && parts.street != kUsualSearchStreet) version = 3;
  append_config(contents, charts.config(), version);
  append_number(contents, std::bit_cast<std::uint64_t>(parts.accuracy), 8);
  if (version >= 3) append_number(contents, parts.street, 1);
  for (const auto setting : std::span(kSettings).first(version == 1 ? 0 : kSettings.size())) {
    for (const double number : strategy.style().*setting)
      append_number(contents, std::bit_cast<std::uint64_t>(number), 8);
  }
  append_charts(contents, version, [&charts](std::size_t number) {
    return std::string(charts.chart(number).begin(), charts.chart(number).end());
  });
  return checksummed(kStrategySignature, version, contents);
}

Strategy read_strategy(const ByteSource& source) {
  try {
    ChecksummedReader file(source, kStrategySignature, kStrategyVersion,
                           longest_with_charts(kLogitsInAChart));
    const auto charts = std::make_shared<ChartPolicy>(config_in(file));
    const std::uint64_t accuracy = file.number(8);
    const int street = file.version() < 3 ? kUsualSearchStreet : static_cast<int>(file.number(1));
    const Strategy strategy =
        Strategy(charts).with_style(file.version() == 1 ? Style() : style_in(file));
    read_charts(file, kLogitsInAChart, [&charts](std::size_t number, std::string_view bytes) {
      std::memcpy(charts->chart(number).data(), bytes.data(), bytes.size());
    });
    return accuracy == 0 ? strategy : strategy.with_search(std::bit_cast<double>(accuracy), street);
  } catch (const Error& error) {
    throw Error(std::string("cannot load the strategy: ") + error.what(), ErrorCode::bad_save);
  }
}

}  // namespace razz::detail

void razz::Strategy::save(std::ostream& out) const {
  detail::sink_into(out, "the strategy")(detail::write_strategy(*this));
}

razz::Strategy razz::Strategy::load(std::istream& in) {
  return detail::read_strategy(detail::source_from(in, "the strategy"));
}
