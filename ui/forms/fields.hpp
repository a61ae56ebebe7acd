#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <string>

#include "poolscope/scenario/reader/node.hpp"
#include "poolscope/scenario/schema.hpp"

namespace poolscope::ui {

/// One key of a form.
struct Field {
  /// Takes the new value as TOML, or nothing to leave the key out, and whether the field now needs
  /// other widgets.
  using Commit = std::function<void(const std::optional<std::string>& value, bool reshapes)>;

  const schema::Key& key;
  /// Null if it is left out.
  const Node* value;
  const Node& root;
  Commit commit;
};

/// The widgets for a key of any plain type. They keep nothing that points into the tree.
QWidget* makeField(const Field& field);

/// A text of the schema's, translated.
QString schemaText(std::string_view text);
/// A value as a person would write it, with no quotes or brackets.
QString plainText(const Node& value);

}  // namespace poolscope::ui
