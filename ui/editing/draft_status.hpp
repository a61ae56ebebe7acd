#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;
class QPushButton;

namespace poolscope::ui {

class Draft;

/// Beside an editor: whether the text is running or what is wrong with it, and Apply, Undo and
/// Redo.
class DraftStatus final : public QFrame {
  Q_OBJECT

 public:
  explicit DraftStatus(Draft& draft);

 Q_SIGNALS:
  /// The line of the error, or 0. It waits for a pause in the typing.
  void checked(int errorLine);
  void lineWanted(int line);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void check();

  Draft& draft_;
  QLabel* title_;
  QLabel* detail_;
  QPushButton* goToLine_;
  QTimer pause_;
  int errorLine_ = 0;
};

}  // namespace poolscope::ui
