#pragma once

#include <QWidget>

#include "poolscope/runtime/vocabulary.hpp"

class QLabel;

namespace poolscope::ui {

class Player;

/// One pool's counters at the playhead, in large type.
class TileRow final : public QWidget {
  Q_OBJECT

 public:
  explicit TileRow(const Player& player);

  void refresh(PoolId pool);

 private:
  struct Tile {
    QLabel* figure = nullptr;
    QLabel* remark = nullptr;

    void show(const QString& figureText, const QString& remarkText) const;
  };

  Tile addTile(const char* name, const QString& title, const QString& tip);

  const Player& player_;
  Tile workers_;
  Tile active_;
  Tile queued_;
  Tile steals_;
  Tile speedUp_;
};

}  // namespace poolscope::ui
