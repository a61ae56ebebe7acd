#include "poolscope/scenario/editing/assignments.hpp"

#include <algorithm>
#include <map>

#include "poolscope/scenario/quantities.hpp"
#include "poolscope/scenario/reader/paths.hpp"

namespace poolscope {
namespace {

/// Without quotes, TOML reads `pool.web.threads = 8` as tables within tables.
void flatten(const Node& entry, const std::string& path, std::vector<Node>& flat) {
  const bool is_dotted_key = entry.type == Node::Type::table && !entry.children.empty() &&
                             entry.key.find('.') == std::string::npos;
  if (!is_dotted_key) {
    flat.emplace_back(entry).key = path;
    return;
  }
  for (const Node& child : entry.children) flatten(child, path + "." + child.key, flat);
}

bool is_only_a_time(const Node& action) {
  return std::ranges::all_of(action.children, [&](const Node& child) {
    return &child == action.find("at") || &child == action.find("after_events");
  });
}

}  // namespace

std::vector<Node> assignments_of(const Node& action) {
  std::vector<Node> flat;
  if (const Node* const set = action.find("set")) {
    for (const Node& entry : set->children) flatten(entry, entry.key, flat);
  }
  return flat;
}

void revise_assignments(Node& root, const std::function<void(std::vector<Node>&)>& change) {
  Node* const actions = root.find("action");
  if (actions == nullptr) return;
  std::vector<Node> kept;
  for (Node& action : actions->items()) {
    const Node before{.children = assignments_of(action)};
    Node after = before;
    change(after.children);
    if (!says_the_same(before, after)) {
      Node* const set = action.find("set");
      set->children = std::move(after.children);
      if (set->children.empty()) action.remove("set");
      if (is_only_a_time(action)) continue;
    }
    kept.push_back(action);
  }
  if (kept.empty()) {
    root.remove("action");
  } else if (actions->type == Node::Type::list) {
    actions->children = std::move(kept);
  }
}

Node values_at(Node root, Instant time) {
  std::multimap<std::pair<Instant, double>, std::vector<Node>> done;
  if (const Node* const actions = root.find("action")) {
    for (const Node& action : actions->items()) {
      const Instant at(parse_duration(action.find("at")->text));
      const Node* const events = action.find("after_events");
      if (at > time) continue;
      done.emplace(
          std::pair(at, events != nullptr ? std::strtod(events->text.c_str(), nullptr) : 0),
          assignments_of(action));
    }
  }
  for (const auto& [moment, assignments] : done) {
    for (const Node& each : assignments) set_path(root, each.key, each);
  }
  return root;
}

}  // namespace poolscope
