#pragma once

#include <memory>
#include <stdexcept>
#include <string>

namespace poolscope {

/// Where a value came from: a line of a file, or an argument such as `--set seed=2`.
struct Place {
  std::shared_ptr<const std::string> source;
  /// From 1; 0 where there are no lines.
  int line = 0;

  static Place whole(std::string source) {
    return {std::make_shared<const std::string>(std::move(source))};
  }
};

/// Bad input. `what()` reads "FILE:LINE: CAUSE".
class ScenarioError : public std::runtime_error {
 public:
  ScenarioError(const Place& place, const std::string& cause)
      : std::runtime_error(*place.source +
                           (place.line > 0 ? ":" + std::to_string(place.line) : "") + ": " + cause),
        line_(place.line) {}

  [[nodiscard]] int line() const { return line_; }

 private:
  int line_;
};

}  // namespace poolscope
