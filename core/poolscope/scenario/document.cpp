#include "poolscope/scenario/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/reader/paths.hpp"
#include "poolscope/scenario/reader/reading.hpp"

namespace poolscope {

Document Document::load(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  // One byte beyond the limit is enough to refuse it, however large or endless the file is.
  std::string text(limits::file_bytes + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) {
    throw ScenarioError(Place::whole(file.string()),
                        "cannot read it: " + std::generic_category().message(errno));
  }
  text.resize(stream.gcount());
  return parse(text, file.string());
}

Document Document::parse(std::string_view text, std::string source) {
  const Place place = Place::whole(std::move(source));
  if (text.size() > limits::file_bytes) {
    throw ScenarioError(place, "it is over the limit of 1 MB for a scenario");
  }
  Node root = parse_toml(text, place);
  root.place = place;
  return Document(std::move(root));
}

Document::Document(Node root) : root_(std::move(root)) {
  list("job");
  std::vector<Node>& pools = list("pool").children;
  const bool has_common = std::ranges::any_of(pools, [](const Node& pool) {
    const Node* const name = pool.find("name");
    return name != nullptr && name->text == common_pool_name;
  });
  if (!has_common) {
    append("pool", fmt::format(R"({{ name = "{}", kind = "fork-join" }})", common_pool_name));
  }
}

/// `[job]` for `[[job]]` is an easy slip, and can mean only one thing.
Node& Document::list(std::string_view key) {
  Node* node = root_.find(key);
  if (node == nullptr) {
    node = &root_.children.emplace_back(
        Node{.type = Node::Type::list, .key = std::string(key), .place = root_.place});
  } else if (node->type != Node::Type::list) {
    *node = {.type = Node::Type::list, .key = node->key, .children = {*node}, .place = node->place};
  }
  return *node;
}

void Document::set(std::string_view assignment) {
  const Place place = Place::whole(fmt::format("{}: --set {}", *root_.place.source, assignment));
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw ScenarioError(place, "expected PATH=VALUE, as in pool.web.threads=8");
  }
  const auto trimmed = [](std::string_view text) { return boost::trim_copy(std::string(text)); };
  set(trimmed(assignment.substr(0, equals)), trimmed(assignment.substr(equals + 1)), place);
}

void Document::set(std::string_view path, std::string_view value, const Place& place) {
  Node edited = root_;
  set_path(edited, path, parse_toml_value(value, place));
  *this = Document(std::move(edited));
}

void Document::apply(const Edit& edit) {
  if (edit.kind == Edit::Kind::set) {
    set(edit.path, edit.value);
    return;
  }
  Node edited = root_;
  const auto [parent, node, section] = locate(edited, edit.path, root_.place);
  if (edit.kind == Edit::Kind::remove) {
    parent->children.erase(parent->children.begin() + (node - parent->children.data()));
  } else {
    if (node->type != Node::Type::list) {
      Node list{.type = Node::Type::list, .key = node->key, .place = node->place};
      if (!node->is_container() || !node->children.empty()) list.children.push_back(*node);
      *node = std::move(list);
    }
    node->children.push_back(parse_toml_value(edit.value, root_.place));
  }
  *this = Document(std::move(edited));
}

void Document::append(std::string_view key, std::string_view table) {
  Node parsed = parse_toml_value(table, root_.place);
  list(key).children.push_back(std::move(parsed));
}

Scenario Document::read(Engine engine) const { return read_scenario(root_, engine); }

}  // namespace poolscope
