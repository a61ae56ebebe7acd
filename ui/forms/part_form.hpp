#pragma once

#include <QWidget>

#include "poolscope/scenario/editing/outline.hpp"
#include "ui/editing/draft.hpp"

class QGridLayout;

namespace poolscope::ui {

/// The fields of one part of the scenario, as the schema describes them.
class PartForm final : public QWidget {
  Q_OBJECT

 public:
  /// It keeps nothing that points into the tree.
  PartForm(const Part& part, const Node& root, int columns);

 Q_SIGNALS:
  /// `reshapes` says that the form should now have other fields.
  void filledIn(const poolscope::ui::Draft::Change& change, bool reshapes);
  void folderWanted(const std::string& path);

 private:
  void place(const QString& title, QWidget* field, bool isWide);
  void addKindChooser(const Part& part);
  void addField(const Part& part, const schema::Key& key, const Node& root);

  QGridLayout* grid_;
  int columns_;
  int cell_ = 0;
};

}  // namespace poolscope::ui
