#pragma once

#include <QFrame>
#include <array>

#include "ui/charts/plot.hpp"
#include "ui/look/theme.hpp"

class QAreaSeries;
class QLabel;
class QLineSeries;
class QValueAxis;

namespace poolscope::ui {

/// Shows a plot of up to three lines. This is all that knows Qt Charts.
class ChartCard final : public QFrame {
 public:
  explicit ChartCard(const Theme& theme);

  void display(Plot plot);
  [[nodiscard]] const Plot& plot() const { return plot_; }

 private:
  void restyle(const Plot& plot);

  const Theme& theme_;
  QLabel* title_;
  QLabel* legend_;
  std::array<QLineSeries*, 3> lines_{};
  QLineSeries* areaEdge_;
  QAreaSeries* area_;
  QLineSeries* marker_;
  QValueAxis* x_;
  QValueAxis* y_;
  Plot plot_;
};

}  // namespace poolscope::ui
