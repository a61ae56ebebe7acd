#pragma once

#include <QFrame>

class QLabel;

namespace poolscope::ui {

/// A message that stays until it is dismissed, and stops nothing meanwhile.
class Notice final : public QFrame {
  Q_OBJECT

 public:
  Notice();

  void say(const QString& message);

 private:
  QLabel* text_;
};

}  // namespace poolscope::ui
