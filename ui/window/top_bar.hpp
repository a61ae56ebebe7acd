#pragma once

#include <QFrame>
#include <vector>

#include "poolscope/scenario/document.hpp"
#include "ui/look/theme.hpp"

class QButtonGroup;
class QMenu;

namespace poolscope::ui {

class Chooser;
class Player;

/// Which scenario plays and on which engine, around the transport.
class TopBar final : public QFrame {
  Q_OBJECT

 public:
  TopBar(Player& player, const Theme& theme, QMenu& fileMenu);

 Q_SIGNALS:
  void exampleChosen(const poolscope::Document& example);
  void openRequested();
  void engineChosen(poolscope::Engine engine);

 private:
  QWidget* makeEngineSwitch();
  /// Shows what is really playing, which after a refusal is not what the user chose.
  void showScript();

  Player& player_;
  std::vector<Document> examples_;
  Chooser* scenarios_;
  QButtonGroup* engines_;
};

}  // namespace poolscope::ui
