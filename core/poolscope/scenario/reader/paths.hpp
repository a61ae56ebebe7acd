#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "poolscope/scenario/reader/node.hpp"

namespace poolscope {

/// The part of a scenario that a path leads into: a top-level key in its plain spelling, and for a
/// list such as the pools, the position there.
struct Section {
  std::string key;
  std::optional<std::size_t> index;

  auto operator<=>(const Section&) const = default;
};

/// Puts the value at a path such as `pool.web.threads` or `job.request.steps.0.io`. A list is
/// entered by an item's name or its position from 0. Throws `ScenarioError` at the value's place.
Section set_path(Node& root, std::string_view path, Node value);
/// Adds an item to the list at that path. A single value that is there becomes its first.
void append_path(Node& root, std::string_view path, Node item);
/// The node at that path, made if it is not there, and the node that holds it.
struct Located {
  Node* parent;
  Node* node;
  Section section;
};
Located locate(Node& root, std::string_view path, const Place& place);

}  // namespace poolscope
