#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/playback/script.hpp"

// The words in which the controls tell a run what the user did.
namespace poolscope::ui {

struct Setting {
  std::string path;
  /// As TOML.
  std::string value;
};

/// `set = { "PATH" = VALUE, … }`.
std::string setKeys(const std::vector<Setting>& settings);
/// `VERB = "NAME"`.
std::string verbKey(std::string_view verb, std::string_view name);
/// A deed that does not depend on when it is done.
Deed deedOf(std::string keys);

}  // namespace poolscope::ui
