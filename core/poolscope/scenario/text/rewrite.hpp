#pragma once

#include <string>

#include "poolscope/scenario/reader/node.hpp"

namespace poolscope {

/// Changes a TOML text, which says `before`, as little as it takes to say `after`. Every comment
/// stays, and so does the layout of whatever is the same in both. Throws `ScenarioError` rather
/// than return a text that says anything else.
std::string rewrite(std::string text, const Node& before, const Node& after);

}  // namespace poolscope
