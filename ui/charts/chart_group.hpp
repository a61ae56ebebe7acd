#pragma once

#include <QBoxLayout>
#include <functional>
#include <vector>

#include "ui/charts/plots.hpp"

namespace poolscope::ui {

class ChartCard;
class Player;

/// Charts that follow a player. While the run plays they take turns to be redrawn, which leaves
/// most of each frame to the stage.
class ChartGroup {
 public:
  ChartGroup(const Player& player, const Theme& theme, QBoxLayout& layout, std::size_t count);

  void refresh(const std::function<Plot(const Plots& plots, std::size_t which)>& make);

 private:
  const Player& player_;
  const Theme& theme_;
  std::vector<ChartCard*> cards_;
  std::size_t turn_ = 0;
};

}  // namespace poolscope::ui
