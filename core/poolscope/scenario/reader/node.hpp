#pragma once

#include <cstdint>
#include <span>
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
  /// Takes out what `find` would find, if anything.
  void remove(std::string_view word);
  /// A list's items; anything else is a list of one.
  [[nodiscard]] std::span<const Node> items() const {
    return type == Type::list ? std::span(children) : std::span(this, 1);
  }
  std::span<Node> items() { return type == Type::list ? std::span(children) : std::span(this, 1); }
};

/// The same for "fork-join", "Fork_Join" and "ForkJoin".
std::string plain_spelling(std::string_view word);

/// Throws `ScenarioError`.
Node parse_toml(std::string_view text, const Place& source);
/// A TOML value, or else the text itself, so that `40ms` needs no quotes on a command line.
Node parse_toml_value(std::string_view text, const Place& source);
/// A text as a TOML string.
std::string quote_toml(std::string_view text);
/// A key, in quotes only if it needs them.
std::string to_toml_key(std::string_view key);
/// A value, on one line.
std::string to_toml(const Node& node);
/// Whether two values are equal, whatever their places and the order of their keys.
bool says_the_same(const Node& left, const Node& right);

}  // namespace poolscope
