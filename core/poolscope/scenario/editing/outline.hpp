#pragma once

#include <optional>
#include <string>
#include <vector>

#include "poolscope/scenario/reader/node.hpp"
#include "poolscope/scenario/schema.hpp"

namespace poolscope {

/// A table of a scenario, or a list of tables, with what the schema says of it. It points into the
/// tree that it was made from.
struct Part {
  /// By positions, so that it outlasts a change of name. Empty for the scenario itself.
  std::string path;
  /// The key that it, or the list that it is in, is under. Null for the scenario itself.
  const schema::Key* key = nullptr;
  /// Null for a list, and for a table of no known kind.
  const schema::Table* table = nullptr;
  /// Null if it is not written.
  const Node* node = nullptr;
  std::optional<std::size_t> position;
  std::vector<Part> children;

  [[nodiscard]] bool is_list() const;
  [[nodiscard]] std::string path_of(std::string_view word) const;
  /// Null if that key is not written.
  [[nodiscard]] const Node* value_of(std::string_view word) const;
};

/// Of any tree, valid or not.
Part outline(const Node& root);

/// Whether the key holds parts, and not a plain value.
bool holds_parts(const schema::Key& key);
/// What a table under that key may be, or null if there is no choice.
const schema::Tables* kinds_under(const schema::Key& key);

/// Renames a pool, a job or a resource, and everything that refers to it.
void rename(Node& root, std::string_view list, std::size_t position, const std::string& name);

}  // namespace poolscope
