#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "razz/action.hpp"

namespace razz::detail {

/// By `Action`.
inline constexpr std::string_view kActionLetters = "fcr";

/// Typed actions: f, c or k, and r or b. A slash may stand between two streets.
class Line {
 public:
  explicit Line(std::string_view text);

  [[nodiscard]] const std::vector<Action>& actions() const { return actions_; }
  [[nodiscard]] bool has_slashes() const { return last_slash_.has_value(); }
  /// Whether the action was written as b.
  [[nodiscard]] bool says_bet(std::size_t action) const { return says_bet_[action]; }
  /// Up to the last slash, there must be one just where each street begins. This checks the place
  /// after `done` actions.
  void check_slash(std::size_t done, bool is_new_street, int street) const;

  [[noreturn]] void refuse(const std::string& why) const;

 private:
  std::string text_;
  std::vector<Action> actions_;
  std::vector<bool> says_bet_;
  std::vector<int> slashes_{0};  // by the actions before them
  std::optional<std::size_t> last_slash_;
};

/// The same actions, as `kActionLetters` if the line has a slash.
std::string without_slashes(std::string_view line);

/// "third street".
std::string street_name(int street);

}  // namespace razz::detail
