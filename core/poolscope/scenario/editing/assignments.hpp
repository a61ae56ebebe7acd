#pragma once

#include <functional>
#include <vector>

#include "poolscope/runtime/time.hpp"
#include "poolscope/scenario/reader/node.hpp"

// What actions `set`, as it is written.
namespace poolscope {

/// Each has its whole path as its key, with or without quotes in the text.
std::vector<Node> assignments_of(const Node& action);

/// Lets `change` edit each action's assignments, and drops an action that is left doing nothing.
void revise_assignments(Node& root, const std::function<void(std::vector<Node>&)>& change);

/// The tree of a valid scenario, as its actions up to that time leave it.
Node values_at(Node root, Instant time);

}  // namespace poolscope
