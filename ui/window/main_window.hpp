#pragma once

#include <QWidget>
#include <functional>

#include "ui/look/theme.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {

class Notice;
class Sidebar;
class StageView;

/// Wires the parts together around one player.
class MainWindow final : public QWidget {
  Q_OBJECT

 public:
  /// Starts playing at once. Throws `ScenarioError`.
  MainWindow(Document scenario, Theme theme);

  /// These report a problem in the window, and leave the run alone.
  void openFile(const QString& file);
  void saveStage(const QString& file);

  [[nodiscard]] const Player& player() const { return player_; }

 private:
  void tryOpen(const std::function<Script()>& make);
  void switchEngine(Engine engine);
  void askToOpen();
  void askToSave();

  const Theme theme_;
  Player player_;
  Sidebar* sidebar_;
  StageView* stage_;
  Notice* notice_;
};

}  // namespace poolscope::ui
