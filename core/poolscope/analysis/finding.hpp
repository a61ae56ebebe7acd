#pragma once

#include <optional>
#include <string>
#include <vector>

#include "poolscope/runtime/time.hpp"
#include "poolscope/scenario/edit.hpp"

namespace poolscope {

struct Fix {
  /// What it does, as a command: "Use 8 workers".
  std::string label;
  std::vector<Edit> edits;
};

/// Something that is wrong with a run, and why.
struct Finding {
  std::string id;
  std::string pool;
  /// A few words: "Two cores are unused".
  std::string title;
  /// The cause, in a sentence or two with the numbers.
  std::string text;
  /// When it is plainest to see.
  Instant moment;
  std::optional<Fix> fix;
};

}  // namespace poolscope
