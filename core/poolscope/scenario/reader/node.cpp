#include "poolscope/scenario/reader/node.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "poolscope/scenario/limits.hpp"

namespace poolscope {
namespace {

bool is_separator(char letter) { return letter == '-' || letter == '_' || letter == ' '; }

char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// The parser limits the nesting of values, but overflows the stack on a long dotted key.
void check_dotted_keys(std::string_view text, const Place& source) {
  Place place{source.source, 1};
  int dots = 0;
  char closer = 0;
  bool escaped = false;
  for (const char letter : text) {
    if (letter == '\n') {
      ++place.line;
      dots = 0;
      closer = 0;
      escaped = false;
    } else if (closer != 0) {
      if (letter == closer && !escaped) closer = 0;
      escaped = closer == '"' && letter == '\\' && !escaped;
    } else if (letter == '"' || letter == '\'' || letter == '#') {
      closer = letter == '#' ? '\n' : letter;
    } else if (letter == ',' || letter == '=') {
      dots = 0;
    } else if (letter == '.' && ++dots > 3 * limits::nesting) {
      throw ScenarioError(place, fmt::format("nesting is over the limit of {}", limits::nesting));
    }
  }
}

Node convert(const toml::node& parsed, const Place& source, bool has_lines) {
  Node node{.place = {source.source, has_lines ? static_cast<int>(parsed.source().begin.line) : 0}};
  if (const toml::table* const table = parsed.as_table()) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : *table) entries.emplace_back(&key, &value);
    std::ranges::stable_sort(entries, [](const auto& left, const auto& right) {
      return left.first->source().begin < right.first->source().begin;
    });
    for (const auto& [key, value] : entries) {
      node.children.push_back(convert(*value, source, has_lines));
      node.children.back().key = key->str();
    }
  } else if (const toml::array* const array = parsed.as_array()) {
    node.type = Node::Type::list;
    for (const toml::node& each : *array) node.children.push_back(convert(each, source, has_lines));
  } else if (const auto* const text = parsed.as_string()) {
    node.type = Node::Type::text;
    node.text = text->get();
  } else if (parsed.is_number()) {
    node.type = Node::Type::number;
    node.text = parsed.is_integer() ? fmt::to_string(parsed.as_integer()->get())
                                    : fmt::to_string(parsed.as_floating_point()->get());
  } else if (const auto* const flag = parsed.as_boolean()) {
    node.type = Node::Type::flag;
    node.text = fmt::to_string(flag->get());
  } else {
    throw ScenarioError(node.place, "a scenario has no dates or times of day; write \"90s\"");
  }
  return node;
}

}  // namespace

std::string plain_spelling(std::string_view word) {
  std::string plain;
  for (const char letter : word) {
    if (!is_separator(letter)) plain += to_lower(letter);
  }
  return plain;
}

const Node* Node::find(std::string_view word) const {
  const std::string wanted = plain_spelling(word);
  const auto found = std::ranges::find_if(
      children, [&](const Node& child) { return plain_spelling(child.key) == wanted; });
  return found == children.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view word) {
  return const_cast<Node*>(std::as_const(*this).find(word));
}

void Node::remove(std::string_view word) {
  const Node* const child = find(word);
  if (child != nullptr) children.erase(children.begin() + (child - children.data()));
}

Node parse_toml(std::string_view text, const Place& source) {
  check_dotted_keys(text, source);
  try {
    return convert(toml::parse(text), source, true);
  } catch (const toml::parse_error& error) {
    throw ScenarioError({source.source, static_cast<int>(error.source().begin.line)},
                        fmt::format("not valid TOML, at column {}: {}", error.source().begin.column,
                                    error.description()));
  }
}

Node parse_toml_value(std::string_view text, const Place& source) {
  check_dotted_keys(text, source);
  try {
    const toml::table parsed = toml::parse(fmt::format("value = {}", text));
    if (parsed.size() == 1) return convert(*parsed.get("value"), source, false);
  } catch (const toml::parse_error& error) {
    if (text.starts_with('{') || text.starts_with('[')) {
      throw ScenarioError(source, fmt::format("not valid TOML: {}", error.description()));
    }
  }
  return {.type = Node::Type::text, .text = std::string(text), .place = source};
}

std::string quote_toml(std::string_view text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(std::string(text)),
                                 toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

std::string to_toml_key(std::string_view key) {
  const bool is_bare = !key.empty() && std::ranges::all_of(key, [](char letter) {
    return (to_lower(letter) >= 'a' && to_lower(letter) <= 'z') ||
           (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
  });
  return is_bare ? std::string(key) : quote_toml(key);
}

std::string to_toml(const Node& node) {
  if (!node.is_container())
    return node.type == Node::Type::text ? quote_toml(node.text) : node.text;
  const bool is_list = node.type == Node::Type::list;
  std::vector<std::string> parts;
  parts.reserve(node.children.size());
  for (const Node& child : node.children) {
    parts.push_back((is_list ? "" : to_toml_key(child.key) + " = ") + to_toml(child));
  }
  if (is_list) return fmt::format("[{}]", fmt::join(parts, ", "));
  return parts.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

bool says_the_same(const Node& left, const Node& right) {
  if (left.type != right.type || left.text != right.text) return false;
  if (left.type == Node::Type::list) {
    return std::ranges::equal(left.children, right.children, says_the_same);
  }
  return std::is_permutation(left.children.begin(), left.children.end(), right.children.begin(),
                             right.children.end(), [](const Node& one, const Node& other) {
                               return one.key == other.key && says_the_same(one, other);
                             });
}

}  // namespace poolscope
