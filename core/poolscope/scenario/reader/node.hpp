#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "poolscope/scenario/scenario_error.hpp"

namespace poolscope {

/// A value of a scenario file with the place that it came from. Unlike the parser's own tree, it
/// keeps its places when it is copied and edited.
struct Node {
  enum class Type : std::uint8_t { text, number, flag, list, table };

  Type type = Type::table;
  /// As written, if it is in a table.
  std::string key;
  /// A text, or how a number or a flag is written.
  std::string text;
  /// In the order of the file.
  std::vector<Node> children;
  Place place;

  [[nodiscard]] bool is_container() const { return type == Type::list || type == Type::table; }
  /// The child whose key is that word in any spelling, or null.
  [[nodiscard]] const Node* find(std::string_view word) const;
  Node* find(std::string_view word);
};

/// The same for "fork-join", "Fork_Join" and "ForkJoin".
std::string plain_spelling(std::string_view word);

/// Throws `ScenarioError`.
Node parse_toml(std::string_view text, const Place& source);
/// A TOML value, or else the text itself, so that `40ms` needs no quotes on a command line.
Node parse_toml_value(std::string_view text, const Place& source);
/// A text as a TOML string.
std::string quote_toml(std::string_view text);

}  // namespace poolscope
