#include "poolscope/scenario/editing/outline.hpp"

#include <algorithm>
#include <utility>

#include "poolscope/scenario/editing/assignments.hpp"
#include "poolscope/scenario/reader/paths.hpp"

namespace poolscope {
namespace {

using schema::Type;

/// A path takes a name before a position, so a position must not look like any item's name.
std::string position_in(const Node& list, std::size_t position) {
  std::string part = std::to_string(position);
  const auto shadows = [&](const Node& item) {
    const Node* const name = item.find("name");
    return name != nullptr && (name->text + ".").starts_with(part + ".");
  };
  while (std::ranges::any_of(list.children, shadows)) part.insert(0, "0");
  return part;
}

void add_children(Part& part) {
  if (part.is_list()) {
    if (part.node == nullptr) return;
    const schema::Tables* const kinds = kinds_under(*part.key);
    for (const Node& item : part.node->items()) {
      const std::size_t position = part.children.size();
      part.children.push_back({part.path_of(position_in(*part.node, position)), part.key,
                               kinds != nullptr ? schema::kind_of(*kinds, item) : part.key->table,
                               &item, position});
    }
  } else if (part.table != nullptr && part.node != nullptr) {
    for (const schema::Key& key : part.table->keys) {
      if (!holds_parts(key)) continue;
      Part& child = part.children.emplace_back(
          Part{.path = part.path_of(key.name), .key = &key, .node = part.value_of(key.name)});
      if (!child.is_list()) child.table = key.table;
    }
  }
  for (Part& child : part.children) add_children(child);
}

void find_references(const Part& part, Type type, std::vector<std::string>& paths) {
  for (const Part& child : part.children) find_references(child, type, paths);
  if (part.table == nullptr) return;
  for (const schema::Key& key : part.table->keys) {
    if (key.type == type && part.value_of(key.name) != nullptr) {
      paths.push_back(part.path_of(key.name));
    }
  }
}

}  // namespace

bool Part::is_list() const {
  return key != nullptr && !position && (key->is_list || key->type == Type::steps);
}

std::string Part::path_of(std::string_view word) const {
  return (path.empty() ? "" : path + ".") + std::string(word);
}

const Node* Part::value_of(std::string_view word) const {
  return node != nullptr ? node->find(word) : nullptr;
}

bool holds_parts(const schema::Key& key) {
  return key.type == Type::table || kinds_under(key) != nullptr;
}

const schema::Tables* kinds_under(const schema::Key& key) {
  if (key.type == Type::steps) return &schema::step_kinds();
  if (key.type == Type::arrivals) return &schema::arrival_patterns();
  return key.type == Type::pools ? &schema::pool_kinds() : nullptr;
}

Part outline(const Node& root) {
  Part whole{.table = &schema::scenario(), .node = &root};
  add_children(whole);
  return whole;
}

void rename(Node& root, std::string_view list, std::size_t position, const std::string& name) {
  const std::span<Node> items = root.find(list)->items();
  const auto named = [&](const std::string& wanted) {
    return std::ranges::count_if(items, [&](const Node& item) {
      return item.find("name") != nullptr && item.find("name")->text == wanted;
    });
  };
  const bool is_free = named(name) == 0;
  Node& label = *locate(items[position], "name", root.place).node;
  const std::string old = std::exchange(label.text, name);
  label.type = Node::Type::text;
  // Where two share a name, nothing says which of them a reference means.
  if (!is_free || named(old) > 0) return;

  std::vector<std::string> paths;
  find_references(outline(root),
                  list == "pool"  ? Type::pool
                  : list == "job" ? Type::job
                                  : Type::resource,
                  paths);
  for (const std::string& path : paths) {
    for (Node& reference : locate(root, path, root.place).node->items()) {
      if (reference.text == old) reference.text = name;
    }
  }
  const std::string prefix = std::string(list) + "." + old + ".";
  revise_assignments(root, [&](std::vector<Node>& assignments) {
    for (Node& each : assignments) {
      if (each.key.starts_with(prefix)) each.key.replace(list.size() + 1, old.size(), name);
      if (each.key.ends_with("." + std::string(list)) && each.text == old) each.text = name;
    }
  });
}

}  // namespace poolscope
