#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "poolscope/scenario/edit.hpp"
#include "poolscope/scenario/reader/node.hpp"
#include "poolscope/scenario/scenario.hpp"

namespace poolscope {

/// A scenario as it is written, which can be edited before it is checked and run. Every method
/// throws `ScenarioError` for bad input.
class Document {
 public:
  static Document load(const std::filesystem::path& file);
  /// `source` is what messages call it.
  static Document parse(std::string_view text, std::string source);

  /// Takes "PATH=VALUE", as `--set` does.
  void set(std::string_view assignment);
  void set(std::string_view path, std::string_view value) { set(path, value, root_.place); }
  void apply(const Edit& edit);
  /// Adds a table, given as TOML, to the list `key`: another job, say, or an action.
  void append(std::string_view key, std::string_view table);

  [[nodiscard]] Scenario read(Engine engine) const;

 private:
  explicit Document(Node root);
  void set(std::string_view path, std::string_view value, const Place& place);
  Node& list(std::string_view key);

  Node root_;
};

}  // namespace poolscope
