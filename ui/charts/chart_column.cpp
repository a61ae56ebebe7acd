#include "ui/charts/chart_column.hpp"

#include <QBoxLayout>

#include "ui/charts/step_chart.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {

ChartColumn::ChartColumn(const Player& player, const Theme& theme)
    : player_(player),
      queue_(new StepChart(tr("Queue depth"), tr("deques and submissions"), theme.accent, theme)),
      threads_(new StepChart(tr("Threads"), tr("— active   - - parallelism"), theme.good, theme)),
      steals_(new StepChart(tr("Steals"), tr("total"), theme.steal, theme)) {
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(10);
  for (StepChart* const chart : {queue_, threads_, steals_}) layout->addWidget(chart, 1);
}

void ChartColumn::refresh(PoolId pool) {
  const TimeWindow window = chartWindow(
      player_.playhead().time(), player_.isFinished() ? std::optional(player_.end()) : std::nullopt,
      player_.speed());
  const auto line = [&](Gauge gauge) {
    return gaugeLine(player_.recording(), player_.playhead(), pool, gauge, window);
  };
  // While the run plays, the charts take turns, which leaves most of each frame to the stage.
  turn_ = (turn_ + 1) % 3;
  const bool all = player_.isIdle() || !player_.isPlaying();
  if (all || turn_ == 0) queue_->plot(window, line(Gauge::queued));
  if (all || turn_ == 1) threads_->plot(window, line(Gauge::active), line(Gauge::parallelism));
  if (all || turn_ == 2) steals_->plot(window, line(Gauge::steals));
}

}  // namespace poolscope::ui
