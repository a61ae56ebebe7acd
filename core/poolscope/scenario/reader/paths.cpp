#include "poolscope/scenario/reader/paths.hpp"

#include <fmt/format.h>

#include <charconv>

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/reader/value.hpp"

namespace poolscope {
namespace {

std::string_view first_part(std::string_view path) { return path.substr(0, path.find('.')); }

std::optional<std::size_t> parse_position(std::string_view part) {
  std::size_t position = 0;
  const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), position);
  if (error != std::errc{} || end != part.data() + part.size()) return std::nullopt;
  return position;
}

struct Match {
  std::size_t index = 0;
  /// How much of the path named it.
  std::size_t length = 0;
};

/// A name may contain dots, so the longest one that starts the path wins.
Match find_item(const Node& list, std::string_view path, const Place& place) {
  Match best;
  Words names;
  for (std::size_t index = 0; index < list.children.size(); ++index) {
    const Node* const name = list.children[index].find("name");
    if (name == nullptr) continue;
    const std::size_t length = name->text.size();
    names.push_back(name->text);
    if (length > best.length && path.starts_with(name->text) &&
        (path.size() == length || path[length] == '.')) {
      best = {index, length};
    }
  }
  if (best.length > 0) return best;

  const std::string_view part = first_part(path);
  const std::optional<std::size_t> position = parse_position(part);
  if (position && *position < list.children.size()) return {*position, part.size()};
  if (names.empty() || position) {
    throw ScenarioError(place, fmt::format("{} has no item \"{}\"; it has {}, numbered from 0",
                                           list.key, part, list.children.size()));
  }
  throw ScenarioError(
      place, fmt::format("there is no {} named \"{}\"{}", list.key, part, suggest(part, names)));
}

}  // namespace

Located locate(Node& root, std::string_view path, const Place& place) {
  Section section{plain_spelling(first_part(path))};
  Node* parent = &root;
  Node* node = &root;
  for (int depth = 0;; ++depth) {
    std::string_view part = first_part(path);
    if (part.empty()) throw ScenarioError(place, "the path has an empty part");
    if (depth > 3 * limits::nesting) {
      throw ScenarioError(place, fmt::format("nesting is over the limit of {}", limits::nesting));
    }

    if (node->type == Node::Type::list) {
      // A list of one unnamed table, and that table, are the same thing in a scenario.
      const bool sole = node->children.size() == 1 && !node->children[0].find("name") &&
                        node->children[0].type == Node::Type::table && !parse_position(part);
      if (sole) {
        node = node->children.data();
        continue;
      }
      const Match match = find_item(*node, path, place);
      if (depth == 1) section.index = match.index;
      parent = node;
      node = &node->children[match.index];
      part = path.substr(0, match.length);
    } else if (part != "0" || depth == 0) {
      // A fixed duration may become a distribution.
      if (!node->is_container()) *node = {.key = node->key, .place = place};
      parent = node;
      Node* const child = node->find(part);
      node = child != nullptr
                 ? child
                 : &node->children.emplace_back(Node{.key = std::string(part), .place = place});
    }

    if (part.size() == path.size()) break;
    path.remove_prefix(part.size() + 1);
  }
  return {parent, node, section};
}

Section set_path(Node& root, std::string_view path, Node value) {
  const auto [parent, node, section] = locate(root, path, value.place);
  value.key = node->key;
  *node = std::move(value);
  return section;
}

void append_path(Node& root, std::string_view path, Node item) {
  Node& node = *locate(root, path, item.place).node;
  if (node.type != Node::Type::list) {
    Node list{.type = Node::Type::list, .key = node.key, .place = node.place};
    if (!node.is_container() || !node.children.empty()) list.children.push_back(node);
    node = std::move(list);
  }
  node.children.push_back(std::move(item));
}

}  // namespace poolscope
