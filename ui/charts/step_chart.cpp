#include "ui/charts/step_chart.hpp"

#include <QAreaSeries>
#include <QBoxLayout>
#include <QChart>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>
#include <algorithm>

#include "ui/look/widgets.hpp"

namespace poolscope::ui {
namespace {

struct TimeUnit {
  double nanoseconds;
  /// Labels are HTML, and a literal micro sign is garbled.
  const char* format;
};

TimeUnit unitFor(Instant end) {
  using namespace std::chrono_literals;
  if (end >= Instant(2s)) return {1e9, "%.9g s"};
  if (end >= Instant(2ms)) return {1e6, "%.9g ms"};
  return {1e3, "%.9g &micro;s"};
}

void styleAxis(QValueAxis& axis, const Theme& theme) {
  axis.setLabelsFont(uiFont(11));
  axis.setLabelsColor(theme.quietInk);
  axis.setGridLineColor(theme.line);
  axis.setLineVisible(false);
  axis.setTruncateLabels(false);
  axis.setTickCount(3);
}

}  // namespace

StepChart::StepChart(const QString& title, const QString& legend, const QColor& colour,
                     const Theme& theme)
    : line_(new QLineSeries),
      areaEdge_(new QLineSeries(this)),
      reference_(new QLineSeries),
      playhead_(new QLineSeries),
      timeAxis_(new QValueAxis),
      valueAxis_(new QValueAxis) {
  setObjectName("card");
  setAccessibleName(title);
  auto* const area = new QAreaSeries(areaEdge_);
  area->setPen(Qt::NoPen);
  area->setBrush(theme.wash(colour, 0.14));
  line_->setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
  reference_->setPen(QPen(theme.quietInk, 1.4, Qt::DashLine));
  playhead_->setPen(QPen(theme.ink, 1));
  styleAxis(*timeAxis_, theme);
  styleAxis(*valueAxis_, theme);
  timeAxis_->setGridLineVisible(false);
  valueAxis_->setLabelFormat(QStringLiteral("%.0f"));

  auto* const chart = new QChart;
  chart->legend()->hide();
  chart->setBackgroundVisible(false);
  chart->setMargins({2, 2, 4, 0});
  chart->layout()->setContentsMargins(0, 0, 0, 0);
  chart->addAxis(timeAxis_, Qt::AlignBottom);
  chart->addAxis(valueAxis_, Qt::AlignLeft);
  for (QAbstractSeries* const series :
       std::initializer_list<QAbstractSeries*>{area, reference_, line_, playhead_}) {
    chart->addSeries(series);
    series->attachAxis(timeAxis_);
    series->attachAxis(valueAxis_);
  }
  auto* const view = new QChartView(chart);
  view->setRenderHint(QPainter::Antialiasing);
  view->setFrameShape(QFrame::NoFrame);
  view->setBackgroundBrush(theme.card);
  view->setInteractive(false);
  view->setFocusPolicy(Qt::NoFocus);
  view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  auto* const heading = new QHBoxLayout;
  heading->setContentsMargins(8, 2, 8, 0);
  heading->addWidget(makeLabel(title, Tone::strong, 14));
  heading->addStretch();
  heading->addWidget(makeLabel(legend, Tone::quiet, 12));
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(5, 6, 5, 4);
  layout->setSpacing(2);
  layout->addLayout(heading);
  layout->addWidget(view, 1);
}

void StepChart::plot(const TimeWindow& window, const std::vector<Sample>& line,
                     const std::vector<Sample>& reference) {
  if (window == window_ && line == plotted_ && reference == plottedReference_) return;
  window_ = window;
  plotted_ = line;
  plottedReference_ = reference;

  const TimeUnit unit = unitFor(window.to);
  const auto inUnit = [&](Instant time) {
    return static_cast<double>(time.time_since_epoch().count()) / unit.nanoseconds;
  };
  double highest = 1;
  const auto points = [&](const std::vector<Sample>& samples) {
    QList<QPointF> list;
    for (const auto& [time, value] : samples) {
      list.append({inUnit(time), value});
      highest = std::max(highest, value);
    }
    return list;
  };
  const QList<QPointF> linePoints = points(line);
  const QList<QPointF> referencePoints = points(reference);

  // With headroom, and even, so that the middle tick is a whole number.
  const double top = roundUp(std::max(2.0, highest * 1.05));
  if (timeAxis_->labelFormat() != QLatin1String(unit.format))
    timeAxis_->setLabelFormat(unit.format);
  timeAxis_->setRange(inUnit(window.from), inUnit(window.to));
  valueAxis_->setRange(0, top);
  line_->replace(linePoints);
  reference_->replace(referencePoints);
  // Filling under a jagged line is slow, and shows nothing that the line does not.
  constexpr qsizetype mostFilled = 250;
  areaEdge_->replace(linePoints.size() <= mostFilled ? linePoints : QList<QPointF>());
  const double now = linePoints.empty() ? 0 : linePoints.back().x();
  playhead_->replace({{now, 0}, {now, top}});
}

}  // namespace poolscope::ui
