#pragma once

#include <cstdint>
#include <forward_list>
#include <optional>
#include <string_view>

#include "poolscope/scenario/distribution.hpp"
#include "poolscope/scenario/reader/value.hpp"
#include "poolscope/scenario/schema.hpp"

namespace poolscope {

/// Every key that the table, or any of the tables, may have.
Words key_names(const schema::Table& table);
Words key_names(const schema::Tables& tables);

/// Reads a table as the schema describes it: with its keys, their ranges and their defaults. Every
/// method throws `ScenarioError`, also for a key that is absent and has no default.
class Fields {
 public:
  /// `what` is how a message refers to the table.
  Fields(const Value& table, const schema::Table& described, std::string_view what);

  [[nodiscard]] const Value& table() const { return table_; }
  [[nodiscard]] bool has(std::string_view key) const { return table_.find(key).has_value(); }
  /// As written or by default. It lasts as long as this does.
  [[nodiscard]] Value get(std::string_view key) const;
  /// A list's items, or none if the key is absent.
  [[nodiscard]] std::vector<Value> items(std::string_view key) const;

  template <class Integer>
  [[nodiscard]] Integer integer(std::string_view key) const {
    return static_cast<Integer>(whole_number(key));
  }
  /// None if it is unbounded.
  [[nodiscard]] std::optional<int> size(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const { return get(key).flag(); }
  [[nodiscard]] Duration duration(std::string_view key) const;
  [[nodiscard]] Distribution distribution(std::string_view key) const {
    return Distribution::read(get(key));
  }
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view key) const {
    return static_cast<Enum>(get(key).one_of(describe(key).words));
  }

 private:
  [[nodiscard]] const schema::Key& describe(std::string_view key) const;
  [[nodiscard]] std::int64_t whole_number(std::string_view key) const;

  Value table_;
  const schema::Table& described_;
  mutable std::forward_list<Node> defaults_;
};

}  // namespace poolscope
