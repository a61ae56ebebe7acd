#pragma once

#include <QWidget>

#include "poolscope/scenario/editing/outline.hpp"
#include "ui/editing/draft.hpp"
#include "ui/playback/background_work.hpp"

class QMenu;
class QPushButton;
class QScrollArea;
class QTreeWidget;
class QTreeWidgetItem;

namespace poolscope::ui {

/// The scenario as an outline, with a form for the part that is chosen.
class FormTab final : public QWidget {
  Q_OBJECT

 public:
  explicit FormTab(Draft& draft);

 Q_SIGNALS:
  void lineWanted(int line);
  void message(const QString& text);

 protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void follow();
  void listPart(const Part& part, QTreeWidgetItem* parent);
  void showForm();
  void listAdditions();
  void removeChosen();
  void moveChosen(int by);
  void pickFolder(const std::string& path);
  [[nodiscard]] const Part* partOf(const QTreeWidgetItem* item) const;
  [[nodiscard]] int columns() const;

  Draft& draft_;
  /// What `whole_` and `parts_` point into.
  std::shared_ptr<const Draft::Reading> reading_;
  Part whole_;
  std::vector<const Part*> parts_;
  std::string chosenPath_;
  /// The text that the form's own last change made, for which its widgets are right as they are.
  std::optional<std::string> formText_;
  int shownColumns_ = 0;

  QTreeWidget* tree_;
  QScrollArea* form_;
  QMenu* additions_;
  QPushButton* add_;
  QPushButton* remove_;
  QPushButton* up_;
  QPushButton* down_;
  BackgroundWork scan_;
};

}  // namespace poolscope::ui
