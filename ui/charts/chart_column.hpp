#pragma once

#include <QWidget>

#include "poolscope/runtime/vocabulary.hpp"
#include "ui/look/theme.hpp"

namespace poolscope::ui {

class Player;
class StepChart;

/// One pool's queue depth, threads and steals up to the playhead.
class ChartColumn final : public QWidget {
  Q_OBJECT

 public:
  ChartColumn(const Player& player, const Theme& theme);

  void refresh(PoolId pool);

 private:
  const Player& player_;
  StepChart* queue_;
  StepChart* threads_;
  StepChart* steals_;
  int turn_ = 0;
};

}  // namespace poolscope::ui
