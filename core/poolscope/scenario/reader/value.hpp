#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "poolscope/runtime/time.hpp"
#include "poolscope/scenario/reader/node.hpp"

namespace poolscope {

using Words = std::vector<std::string_view>;

/// "; did you mean X?" if one of the known words is near, and otherwise a list of them.
std::string suggest(std::string_view word, const Words& known);

/// Reads a node as a typed value. Every method throws a `ScenarioError` that gives the node's
/// place, its key and the cause.
class Value {
 public:
  Value(const Node& node, std::string_view name) : node_(&node), name_(name) {}

  [[noreturn]] void fail(const std::string& cause) const;
  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] bool is_table() const { return node_->type == Node::Type::table; }
  [[nodiscard]] bool is_list() const { return node_->type == Node::Type::list; }

  /// Not empty, and on one line.
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number(double least, double most) const;
  template <class Integer>
  [[nodiscard]] Integer integer(Integer least, Integer most) const {
    return static_cast<Integer>(whole_number(least, most));
  }
  [[nodiscard]] Duration duration() const;
  [[nodiscard]] Duration positive_duration() const;
  /// Per second.
  [[nodiscard]] double rate() const;

  /// The position of the word that it spells.
  [[nodiscard]] std::size_t one_of(const Words& words) const;
  template <class Choice>
  [[nodiscard]] Choice choice(
      std::initializer_list<std::pair<std::string_view, Choice>> choices) const {
    Words words;
    for (const auto& each : choices) words.push_back(each.first);
    return (choices.begin() + one_of(words))->second;
  }

  /// A list's items; anything else is a list of one.
  [[nodiscard]] std::vector<Value> items() const;

  /// Checks that it is a table with no key but these. `what` is how a message refers to it.
  void expect_keys(std::string_view what, const Words& keys) const;
  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  [[nodiscard]] Value require(std::string_view key) const;

 private:
  [[nodiscard]] const std::string& scalar(std::string_view expected) const;
  [[nodiscard]] std::int64_t whole_number(std::int64_t least, std::int64_t most) const;

  const Node* node_;
  std::string_view name_;
};

}  // namespace poolscope
