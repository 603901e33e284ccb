// charts DECISIONS HANDS [SEED]: holds the kernel to the single decision, over random strategies,
// rules and tables of up to HANDS hands each, until DECISIONS have been compared on every back end
// that this CPU has. Probabilities must agree to the bit, in the lanes and on State.
#include <algorithm>
#include <cstring>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "agent/scheduler.hpp"
#include "random_rules.hpp"
#include "require.hpp"
#include "sim/runner.hpp"
#include "system/backend.hpp"
#include "train/forward_pass.hpp"

namespace {

using namespace razz;
using namespace razz::detail;
using namespace razz::testing;

Style random_style(Stream& stream) {
  const bool varies = one_in(2, stream);
  const auto setting = [&](int least) {
    const auto draw = [&] { return static_cast<double>(least + up_to(100 - least, stream)) / 100; };
    Style::ByStreet numbers = draw();
    if (varies) std::ranges::generate(numbers, draw);
    return numbers;
  };
  return {setting(-100), setting(-100), setting(0)};
}

// Logits of all sizes, so that some decisions are clear and others mixed.
struct RandomLogits {
  explicit RandomLogits(Stream& stream) : bytes(all_charts() * kLogitsInAChart) {
    for (std::int8_t& logit : bytes) {
      const std::uint32_t word = stream.next();
      logit = static_cast<std::int8_t>(static_cast<std::int8_t>(word) >>
                                       ((word >> 8 & 63) != 0 ? 4 : 0));
    }
  }

  // Each strategy has them in another order.
  [[nodiscard]] std::shared_ptr<ChartPolicy> policy(const TrainingConfig& config,
                                                    Stream& stream) const {
    const ChartPolicy made(config);
    const auto middle = bytes.begin() + up_to(std::ssize(bytes) - 1, stream);
    std::ranges::rotate_copy(bytes, middle, made.chart(0).data());
    return std::make_shared<ChartPolicy>(made, one_in(2, stream) ? Style() : random_style(stream));
  }

  std::vector<std::int8_t> bytes;
};

TrainingConfig random_config(Stream& stream) {
  const auto tables = static_cast<std::uint8_t>(one_in(4, stream) ? 2 << up_to(6, stream)
                                                                  : 2 + 2 * up_to(126, stream));
  TrainingConfig config{
      .rules = {random_rules(stream)}, .tables = Seats::of_bits(tables), .deals = 1};
  if (!one_in(4, stream)) config.rules.push_back(random_rules(stream));
  if (!one_in(4, stream)) config.stacks = {{1}};
  return config;
}

std::span<const Backend> vector_backends() {
  return std::span(usable_backends()).first(usable_backends().size() - 1);
}

bool same_bits(const ActionProbs& one, const ProbRows& rows, std::size_t row) {
  const ActionProbs other{rows.of[0][row], rows.of[1][row], rows.of[2][row]};
  return std::bit_cast<std::array<std::uint32_t, 3>>(one) ==
         std::bit_cast<std::array<std::uint32_t, 3>>(other);
}

// Asks a policy both ways, and then acts at random, so that odd lines come up too.
class Checker final : public Agent {
 public:
  Checker(const Policy& policy, std::uint32_t folds_in_16, std::int64_t& compared)
      : Agent({.input = Input::columns}),
        policy_(&policy),
        folds_in_16_(folds_in_16),
        compared_(&compared) {
    for (const Backend backend : vector_backends()) {
      use_backend(backend);
      kernels_.emplace_back(backend, chart_kernel());
    }
  }

 private:
  void fill_actions(DecisionBatch& batch) const override {
    std::vector<ActionProbs> right(batch.size());
    for (std::size_t row = 0; row < batch.size(); ++row) {
      const InfoState info = batch.info_state(row);
      right[row] = policy_->probs_at(info);
      const std::uint32_t roll = batch.roll(row) % 16;
      const Action otherwise = roll < 11 ? Action::call : Action::raise;
      const Action wish = roll < folds_in_16_ ? Action::fold : otherwise;
      batch.actions[row] = info.public_state->legal.has(wish) ? wish : Action::call;
    }
    for (const auto& [backend, kernel] : kernels_) {
      RowWorkspace& room = RowWorkspace::get();
      std::size_t first = 0;
      for (; first < batch.size() && batch.fill_rows(*kernel, first, room.rows);
           first += room.rows.count) {
        const ByteRow& actions = room.sample(*kernel, *policy_);
        for (std::size_t row = 0; row < room.rows.count; ++row) {
          const Action action = sample_action(right[first + row], batch.roll(first + row));
          if (same_bits(right[first + row], room.probs, row) &&
              actions.at[row] == static_cast<int>(action))
            continue;
          batch.at_fault = first + row;
          throw std::logic_error("a decision differs on " + std::string(name_of(backend)));
        }
      }
      if (kernel == kernels_.front().second) *compared_ += static_cast<std::int64_t>(first);
    }
  }

  const Policy* policy_;
  std::uint32_t folds_in_16_;
  std::int64_t* compared_;
  std::vector<std::pair<Backend, const ChartKernel*>> kernels_;
};

Match random_match(Stream& stream) {
  const Rules rules = one_in(4, stream) ? Rules() : random_rules(stream);
  const int count = one_in(4, stream) ? kMaxSeats : static_cast<int>(2 + up_to(6, stream));
  std::vector<Chips> stacks = default_stacks(rules, count);
  const int one_short_in = one_in(2, stream) ? 100 : static_cast<int>(1 + up_to(2, stream));
  for (Chips& stack : stacks) {
    if (one_in(one_short_in, stream))
      stack = 1 + up_to(rules.small_bet << up_to(5, stream), stream);
  }
  return {count, rules, stacks, stream.next_word(), one_in(4, stream)};
}

// With the policies seated, the lanes ask them for several seats at once.
void compare_runs(const Match& match, const Run& run, const std::vector<AnyPlayer>& players) {
  const auto results_on = [&](Backend backend) {
    use_backend(backend);
    std::vector<Chips> results(run.hands / match.hands_per_deal() * match.players());
    Run own = run;
    own.results = results.data();
    const Totals totals = play_run(match, own, Lineup(players));
    results.push_back(static_cast<Chips>(totals.actions.words().front()));
    return results;
  };
  const std::vector<Chips> right = results_on(Backend::scalar);
  for (const Backend backend : vector_backends())
    require(results_on(backend) == right,
            ("a run differs on " + std::string(name_of(backend))).c_str());
}

}  // namespace

int main(int count, char** arguments) try {  // NOLINT(misc-const-correctness)
  require(count >= 3, "usage: charts DECISIONS HANDS [SEED]");
  const std::int64_t wanted = std::stoll(arguments[1]);
  const std::int64_t most_hands = std::stoll(arguments[2]);
  Stream stream = Stream::of_run(count > 3 ? std::stoull(arguments[3]) : 1);
  const RandomLogits logits(stream);
  std::int64_t compared = 0;
  std::size_t number = 0;
  for (; compared < wanted && !vector_backends().empty(); ++number) {
    const Match match = random_match(stream);
    const std::int64_t deals =
        1 + (most_hands - up_to(most_hands / 2, stream)) / match.hands_per_deal();
    Run run{.hands = deals * match.hands_per_deal(), .threads = 1};
    const std::shared_ptr<const Policy> policy = logits.policy(random_config(stream), stream);

    // Floats are four times as many bytes, so fewer tables try a learner.
    const bool learns = number % 16 == 15;
    Parameters parameters(random_config(stream));
    float* const all = parameters.logits(0).data();
    for (std::size_t i = 0; learns && i < logits.bytes.size(); ++i)
      all[i] = static_cast<float>(logits.bytes[i]) / 13;
    const LearnerPolicy learner(parameters);

    const auto checker =
        std::make_shared<Checker>(learns ? learner : *policy, up_to(5, stream), compared);
    use_backend(vector_backends()[number % vector_backends().size()]);
    play_run(match, run,
             Lineup(std::vector<std::shared_ptr<const Agent>>(match.players(), checker)));

    const std::array<AnyPlayer, 4> kinds{AnyPlayer(policy), AnyPlayer(policy), Player::loose,
                                         AnyPlayer(logits.policy(random_config(stream), stream))};
    std::vector<AnyPlayer> players;
    while (std::ssize(players) < match.players()) players.push_back(kinds[up_to(3, stream)]);
    run.hands =
        std::min<std::int64_t>(deals, 1500 / match.hands_per_deal()) * match.hands_per_deal();
    compare_runs(match, run, players);
  }
  std::cout << compared << " decisions of " << number << " set-ups agree on";
  for (const Backend backend : usable_backends()) std::cout << ' ' << name_of(backend);
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
