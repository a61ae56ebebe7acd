#include "poolscope/scenario/reader/fields.hpp"

#include <algorithm>
#include <stdexcept>

namespace poolscope {

Words key_names(const schema::Table& table) {
  Words names;
  for (const schema::Key& key : table.keys) names.push_back(key.name);
  return names;
}

Words key_names(const schema::Tables& tables) {
  Words names;
  for (const schema::Table& table : tables) {
    for (const schema::Key& key : table.keys) {
      if (std::ranges::count(names, key.name) == 0) names.push_back(key.name);
    }
  }
  return names;
}

Fields::Fields(const Value& table, const schema::Table& described, std::string_view what)
    : table_(table), described_(described) {
  table.expect_keys(what, key_names(described));
}

const schema::Key& Fields::describe(std::string_view key) const {
  const schema::Key* const found = described_.find(key);
  if (found == nullptr) throw std::logic_error("the schema lacks the key " + std::string(key));
  return *found;
}

Value Fields::get(std::string_view key) const {
  const schema::Key& described = describe(key);
  if (described.fallback.empty() || has(key)) return table_.require(key);
  return {defaults_.emplace_front(parse_toml_value(described.fallback, table_.node().place)),
          described.name};
}

std::vector<Value> Fields::items(std::string_view key) const {
  return has(key) ? get(key).items() : std::vector<Value>{};
}

std::int64_t Fields::whole_number(std::string_view key) const {
  const schema::Key& described = describe(key);
  return get(key).integer(
      static_cast<std::int64_t>(described.least),
      described.most >= 0x1p63 ? INT64_MAX : static_cast<std::int64_t>(described.most));
}

std::optional<int> Fields::size(std::string_view key) const {
  const Value value = get(key);
  const std::string word = plain_spelling(value.node().text);
  if (word.empty() || word.front() < 'a' || word.front() > 'z') return integer<int>(key);
  if (word != "unbounded") {
    value.fail("expected a whole number or \"unbounded\", not \"" + value.node().text + '"');
  }
  return std::nullopt;
}

double Fields::number(std::string_view key) const {
  const schema::Key& described = describe(key);
  return get(key).number(described.least, described.most);
}

Duration Fields::duration(std::string_view key) const {
  return describe(key).least > 0 ? get(key).positive_duration() : get(key).duration();
}

}  // namespace poolscope
