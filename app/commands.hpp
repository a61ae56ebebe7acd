#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "poolscope/scenario/document.hpp"

// The subcommands. Each returns the exit status, and throws `ScenarioError` or `UsageError`.
namespace poolscope::app {

enum ExitStatus : int { done = 0, deadlocked = 1, bad_input = 2 };

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A scenario file and the command line's changes to it.
struct ScenarioArguments {
  std::string file;
  std::vector<std::string> settings;
  std::optional<std::string> seed;

  [[nodiscard]] Document load() const {
    Document document = Document::load(file);
    for (const std::string& setting : settings) document.set(setting);
    if (seed) document.set("seed=" + *seed);
    return document;
  }
};

struct RenderArguments {
  std::optional<std::string> at;
  std::string size = "1600x900";
  std::string output;
};

int run(const ScenarioArguments& scenario, Engine engine, bool json);
int render(const ScenarioArguments& scenario, const RenderArguments& arguments, char* program);
/// With no file, it opens on the first example.
int open_window(const ScenarioArguments& scenario, char* program);

}  // namespace poolscope::app
