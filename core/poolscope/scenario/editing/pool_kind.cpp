#include "poolscope/scenario/editing/pool_kind.hpp"

#include <algorithm>

#include "poolscope/scenario/editing/assignments.hpp"
#include "poolscope/scenario/reader/paths.hpp"

namespace poolscope {
namespace {

const schema::Key* size_key(const schema::Table* kind) {
  if (kind == nullptr) return nullptr;
  if (const schema::Key* const threads = kind->find("threads")) return threads;
  return is_preset_key(*kind, "core") ? nullptr : kind->find("core");
}

bool takes(const schema::Table& kind, std::string_view word, const Node& value) {
  const schema::Key* const key = kind.find(word);
  if (key == nullptr || is_preset_key(kind, key->name)) return false;
  return key->words.empty() ||
         std::ranges::count(key->words, plain_spelling(value.text), plain_spelling) > 0;
}

}  // namespace

bool is_preset_key(const schema::Table& kind, std::string_view key) {
  if (key == "queue") return kind.name == "cached";
  return (key == "core" || key == "max") && kind.name != "thread-pool";
}

std::optional<std::string> pool_size(const Node& root, std::size_t pool) {
  const Node& table = root.find("pool")->children.at(pool);
  const schema::Key* const key = size_key(schema::kind_of(schema::pool_kinds(), table));
  if (key == nullptr) return std::nullopt;
  for (const std::string_view word : {"threads", "core", "max"}) {
    const Node* const size = table.find(word);
    if (size != nullptr && size->type == Node::Type::number && size->text != "0") return size->text;
  }
  if (!key->fallback.empty()) return std::string(key->fallback);
  const Node* const machine = root.find("machine");
  const Node* const cores = machine != nullptr ? machine->find("cores") : nullptr;
  return cores != nullptr ? cores->text : std::string(schema::machine().find("cores")->fallback);
}

void change_pool_kind(Node& root, std::size_t pool, const schema::Table& kind,
                      const std::optional<std::string>& spare_size) {
  Node& table = root.find("pool")->children.at(pool);
  const schema::Table* const old_kind = schema::kind_of(schema::pool_kinds(), table);
  if (old_kind == &kind) return;
  const schema::Key* const old_size = size_key(old_kind);
  const schema::Key* const new_size = size_key(&kind);
  const std::optional<std::string> size = old_size != nullptr ? pool_size(root, pool) : spare_size;

  const auto set = [&](std::string_view key, std::string_view value) {
    set_path(table, key, parse_toml_value(value, root.place));
  };
  set("kind", quote_toml(kind.name));
  std::erase_if(table.children, [&](const Node& child) { return !takes(kind, child.key, child); });
  if (size && new_size != nullptr && table.find(new_size->name) == nullptr) {
    set(new_size->name, *size);
  }
  for (const schema::Key& key : kind.keys) {
    if (key.required && table.find(key.name) == nullptr) set(key.name, key.example);
  }

  const std::string prefix = "pool." + table.find("name")->text + ".";
  revise_assignments(root, [&](std::vector<Node>& assignments) {
    std::vector<Node> kept;
    for (Node& each : assignments) {
      // With a dot after the prefix, the path is of a pool that has a longer name.
      if (each.key.starts_with(prefix) && each.key.find('.', prefix.size()) == std::string::npos) {
        const bool is_size = old_size != nullptr && new_size != nullptr && each.text != "0" &&
                             old_kind->find(each.key.substr(prefix.size())) == old_size;
        if (is_size) each.key = prefix + std::string(new_size->name);
        if (!takes(kind, each.key.substr(prefix.size()), each)) continue;
      }
      if (std::ranges::count(kept, each.key, &Node::key) == 0) kept.push_back(std::move(each));
    }
    assignments = std::move(kept);
  });
}

}  // namespace poolscope
