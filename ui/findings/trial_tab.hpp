#pragma once

#include <QWidget>

#include "ui/findings/comparison.hpp"
#include "ui/playback/background_work.hpp"

class QLabel;
class QPushButton;
class QScrollArea;

namespace poolscope::ui {

class Draft;
class Player;

/// Applies a fix, and shows the figures of the whole run before and after it.
class TrialTab final : public QWidget {
  Q_OBJECT

 public:
  TrialTab(Draft& draft, const Player& player);

  void tryFix(const Fix& fix);

 Q_SIGNALS:
  void started();

 private:
  void finish(const QString& message, const std::vector<Comparison>& rows);

  Draft& draft_;
  const Player& player_;
  QLabel* title_;
  QLabel* state_;
  QPushButton* cancel_;
  QPushButton* undo_;
  QScrollArea* figures_;
  BackgroundWork runs_;
};

}  // namespace poolscope::ui
