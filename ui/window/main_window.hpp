#pragma once

#include <QWidget>

#include "ui/editing/draft.hpp"
#include "ui/look/theme.hpp"
#include "ui/playback/player.hpp"
#include "ui/window/scenario_file.hpp"

namespace poolscope::ui {

class Notice;
class Sidebar;
class StageView;

/// Wires the parts together around one player.
class MainWindow final : public QWidget {
  Q_OBJECT

 public:
  /// Starts playing at once. `file` is where the scenario came from, unless it is built in. Throws
  /// `ScenarioError`.
  MainWindow(const Document& scenario, Theme theme, const QString& file = {});
  MainWindow(const MainWindow&) = delete;
  MainWindow& operator=(const MainWindow&) = delete;
  ~MainWindow() override;

  /// These report a problem in the window, and leave the run alone.
  void openFile(const QString& file);
  void saveStage(const QString& file);

  [[nodiscard]] const Player& player() const { return player_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QWidget* makePanel();
  void askToSaveStage();

  const Theme theme_;
  Player player_;
  Draft draft_;
  ScenarioFile file_;
  Sidebar* sidebar_;
  StageView* stage_;
  Notice* notice_;
};

}  // namespace poolscope::ui
