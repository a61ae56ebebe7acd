#pragma once

#include <QWidget>

#include "poolscope/trace/trace_state.hpp"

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
    QLabel* title = nullptr;
    QLabel* figure = nullptr;
    QLabel* remark = nullptr;

    void name(const QString& titleText, const QString& tip) const;
    void show(const QString& figureText, const QString& remarkText) const;
  };

  Tile addTile(const char* name);
  void showForkJoin(const PoolState& pool) const;
  void showQueuePool(const PoolState& pool) const;

  const Player& player_;
  Tile workers_;
  Tile active_;
  Tile queued_;
  Tile steals_;
  Tile speedUp_;
};

}  // namespace poolscope::ui
