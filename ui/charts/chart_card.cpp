#include "ui/charts/chart_card.hpp"

#include <QAreaSeries>
#include <QBoxLayout>
#include <QChart>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

#include "ui/look/widgets.hpp"

namespace poolscope::ui {
namespace {

using Style = Plot::Line::Style;

QValueAxis* makeAxis(const Theme& theme) {
  auto* const axis = new QValueAxis;
  axis->setLabelsFont(uiFont(11));
  axis->setLabelsColor(theme.quietInk);
  axis->setGridLineColor(theme.line);
  axis->setLineVisible(false);
  axis->setTruncateLabels(false);
  axis->setTickCount(3);
  return axis;
}

void setAxis(QValueAxis& axis, const Plot::Axis& plan) {
  // Labels are HTML in a printf format, where a literal micro sign is garbled.
  const QString format = "%.9g" + QString(plan.unit).replace("µ", "&micro;").replace("%", "&#37;");
  if (axis.labelFormat() != format) axis.setLabelFormat(format);
  axis.setRange(plan.least, plan.most);
}

}  // namespace

ChartCard::ChartCard(const Theme& theme)
    : theme_(theme),
      title_(makeLabel({}, Tone::strong, 14)),
      legend_(makeLabel({}, Tone::quiet, 12)),
      areaEdge_(new QLineSeries(this)),
      area_(new QAreaSeries(areaEdge_)),
      marker_(new QLineSeries),
      x_(makeAxis(theme)),
      y_(makeAxis(theme)) {
  setObjectName("card");
  area_->setPen(Qt::NoPen);
  marker_->setPen(QPen(theme.ink, 1));
  x_->setGridLineVisible(false);

  auto* const chart = new QChart;
  chart->legend()->hide();
  chart->setBackgroundVisible(false);
  chart->setMargins({2, 2, 4, 0});
  chart->layout()->setContentsMargins(0, 0, 0, 0);
  chart->addAxis(x_, Qt::AlignBottom);
  chart->addAxis(y_, Qt::AlignLeft);
  const auto add = [&](QAbstractSeries* series) {
    chart->addSeries(series);
    series->attachAxis(x_);
    series->attachAxis(y_);
  };
  add(area_);
  for (QLineSeries*& line : lines_) add(line = new QLineSeries);
  add(marker_);

  auto* const view = new QChartView(chart);
  view->setRenderHint(QPainter::Antialiasing);
  view->setFrameShape(QFrame::NoFrame);
  view->setBackgroundBrush(theme.card);
  view->setInteractive(false);
  view->setFocusPolicy(Qt::NoFocus);
  view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  // The legend's words are ours, never the user's.
  legend_->setTextFormat(Qt::RichText);
  legend_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* const heading = new QHBoxLayout;
  heading->setContentsMargins(7, 2, 6, 0);
  heading->setSpacing(4);
  heading->addWidget(title_);
  heading->addWidget(legend_, 1);
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 5, 4, 3);
  layout->setSpacing(2);
  layout->addLayout(heading);
  layout->addWidget(view, 1);
}

void ChartCard::restyle(const Plot& plot) {
  title_->setText(plot.title);
  setAccessibleName(plot.title);
  QStringList keys;
  for (std::size_t i = 0; i < plot.lines.size(); ++i) {
    const auto& [name, colour, style, points] = plot.lines[i];
    const QPen pen(colour, 1.6, style == Style::dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap,
                   Qt::BevelJoin);
    if (lines_.at(i)->pen() != pen) lines_.at(i)->setPen(pen);
    if (style == Style::filled) area_->setBrush(theme_.wash(colour, 0.14));
    const QString stroke = QString("<b style='color:%1'>%2</b>&nbsp;")
                               .arg(colour.name(), style == Style::dashed ? "‑‑" : "–");
    keys.append((plot.lines.size() > 1 ? stroke : QString()) + name.toHtmlEscaped());
  }
  legend_->setText(keys.join("&nbsp; "));
}

void ChartCard::display(Plot plot) {
  if (plot == plot_) return;
  restyle(plot);
  setAxis(*x_, plot.x);
  setAxis(*y_, plot.y);
  // Filling under a jagged line is slow, and shows nothing that the line does not.
  constexpr qsizetype mostFilled = 250;
  QList<QPointF> edge;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const Plot::Line line = i < plot.lines.size() ? plot.lines[i] : Plot::Line{};
    lines_.at(i)->replace(line.points);
    if (line.style == Style::filled && line.points.size() <= mostFilled) edge = line.points;
  }
  areaEdge_->replace(edge);
  marker_->replace(plot.marker ? QList<QPointF>{{*plot.marker, 0}, {*plot.marker, plot.y.most}}
                               : QList<QPointF>{});
  plot_ = std::move(plot);
}

}  // namespace poolscope::ui
