#pragma once

#include <string>

#include "system/checksummed_file.hpp"
#include "train/trainer.hpp"

namespace razz::detail {

/// `label` is whatever tells one opponent, and one start, from another.
std::string write_checkpoint(const Trainer& trainer, std::string_view label);

/// One that has been checked to be whole. Its errors are clauses, as a ChecksummedReader's are.
class TrainingCheckpoint {
 public:
  explicit TrainingCheckpoint(const ByteSource& source);

  [[nodiscard]] const TrainingConfig& config() const { return config_; }
  [[nodiscard]] const std::string& label() const { return label_; }

  /// For a trainer with the same config, before its first step. It uses the checkpoint up.
  void restore(Trainer& trainer);

 private:
  ChecksummedReader file_;
  TrainingConfig config_;
  std::string label_;
};

}  // namespace razz::detail
