#pragma once

#include <QFrame>
#include <vector>

#include "ui/charts/chart_data.hpp"
#include "ui/look/theme.hpp"

class QAreaSeries;
class QLineSeries;
class QValueAxis;

namespace poolscope::ui {

/// A card with a chart of one value over time, and perhaps a dashed line to compare it with. This
/// is all that knows Qt Charts.
class StepChart final : public QFrame {
 public:
  StepChart(const QString& title, const QString& legend, const QColor& colour, const Theme& theme);

  void plot(const TimeWindow& window, const std::vector<Sample>& line,
            const std::vector<Sample>& reference = {});

 private:
  QLineSeries* line_;
  QLineSeries* areaEdge_;
  QLineSeries* reference_;
  QLineSeries* playhead_;
  QValueAxis* timeAxis_;
  QValueAxis* valueAxis_;
  TimeWindow window_;
  std::vector<Sample> plotted_;
  std::vector<Sample> plottedReference_;
};

}  // namespace poolscope::ui
