#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "razz/detail/sim/match.hpp"
#include "razz/train.hpp"
#include "sim/entrant.hpp"
#include "system/sealed.hpp"
#include "system/spares.hpp"
#include "train/pupil.hpp"

namespace razz::detail {

/// Checks the options, and draws a seed if they have none. It reads no `against`.
Schooling schooling_for(const TrainOptions& options, bool is_counter);

/// One training run: its lessons, in order.
class Course {
 public:
  /// There is an opponent if the schooling `is_counter`.
  Course(const Schooling& schooling, std::optional<Entrant> opponent);

  [[nodiscard]] std::int64_t deals_done() const;
  [[nodiscard]] std::int64_t deals() const;
  [[nodiscard]] bool is_over() const { return lesson_ == lessons_; }

  /// Gives the next lesson, with `watch` as for `run_jobs`. If it throws, the course can still be
  /// saved as it was before, but cannot go on. An opponent who is not native is asked on this
  /// thread.
  void teach(int threads, const std::function<void()>& watch);

  [[nodiscard]] Strategy strategy() const;

  /// `label` is whatever tells one opponent from another.
  [[nodiscard]] std::string checkpoint(std::string_view label) const;

  struct Heading {
    Schooling schooling;
    std::string label;
  };
  /// A checkpoint, checked to be whole. Its errors are clauses, as a SealedReader's are.
  class Saved {
   public:
    explicit Saved(const ByteSource& source);
    [[nodiscard]] const Heading& heading() const { return heading_; }

   private:
    friend Course;
    SealedReader file_;
    Heading heading_;
  };
  /// Before any lesson: goes on from a checkpoint with the same schooling, which is used up.
  void resume(Saved& saved);

 private:
  // The lessons of one kind.
  struct Term {
    std::vector<Match> tables;
    bool is_duel;
    std::int64_t deals_a_lesson;  // at each table
    std::int64_t lessons;
    std::size_t first_chart;
    std::size_t end_chart;
  };

  void add_term(Seats tables, bool is_duel, std::size_t first_chart);

  std::optional<Entrant> opponent_;
  Pupil pupil_;
  std::vector<Term> terms_;
  std::int64_t lessons_ = 0;
  std::int64_t lesson_ = 0;
  Spares<Notes> notes_;
};

}  // namespace razz::detail
