// A training run's saved form: its config, a label, the steps done, and each visited chart's logits
// and second moments.
#include "formats/training_checkpoint.hpp"

#include <bit>
#include <utility>

#include "formats/strategy.hpp"
#include "razz/error.hpp"

namespace razz::detail {
namespace {

constexpr std::string_view kTrainingSignature = "\x89razz training\r\n";
constexpr std::uint32_t kTrainingVersion = 2;
constexpr std::size_t kBytesOfAChart = 2 * kLogitsInAChart * sizeof(float);

}  // namespace

std::string write_checkpoint(const Trainer& trainer, std::string_view label) {
  const Parameters& parameters = trainer.parameters();
  std::string contents;
  const std::uint32_t version = version_for(parameters.config());
  append_config(contents, parameters.config(), version);
  append_text(contents, label);
  append_number(contents, trainer.steps_done(), 8);
  append_charts(contents, version, [&parameters](std::size_t chart) {
    std::string bytes;
    if (!parameters.is_visited(chart)) return bytes;
    for (const ChartOf<const float> numbers :
         {parameters.logits(chart), parameters.second_moments(chart)}) {
      for (const float number : numbers)
        append_number(bytes, std::bit_cast<std::uint32_t>(number), 4);
    }
    return bytes;
  });
  return checksummed(kTrainingSignature, version, contents);
}

TrainingCheckpoint::TrainingCheckpoint(const ByteSource& source)
    : file_(source, kTrainingSignature, kTrainingVersion, longest_with_charts(kBytesOfAChart)),
      config_(config_in(file_)),
      label_(file_.text()) {}

void TrainingCheckpoint::restore(Trainer& trainer) {
  Parameters& parameters = trainer.parameters();
  const std::uint64_t steps_done = file_.number(8);
  if (config_ != parameters.config() || std::cmp_greater(steps_done, trainer.steps())) {
    throw Error("it is damaged, or of another run");
  }
  read_charts(file_, kBytesOfAChart, [&parameters](std::size_t chart, std::string_view bytes) {
    for (const ChartOf<float> numbers :
         {parameters.logits(chart), parameters.second_moments(chart)}) {
      for (float& number : numbers) {
        number = std::bit_cast<float>(static_cast<std::uint32_t>(number_in(bytes.substr(0, 4))));
        bytes.remove_prefix(4);
      }
    }
    if (!parameters.is_sound(chart)) throw Error("it is damaged: a number is out of range");
  });
  trainer.skip_to(static_cast<std::int64_t>(steps_done));
}

}  // namespace razz::detail
