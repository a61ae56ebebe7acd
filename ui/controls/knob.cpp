#include "ui/controls/knob.hpp"

#include <QGridLayout>
#include <QSlider>
#include <algorithm>
#include <cmath>

#include "ui/look/widgets.hpp"

namespace poolscope::ui {

Stops roundStops(double least, double most) {
  Stops stops;
  for (int exponent = static_cast<int>(std::floor(std::log10(least)));; ++exponent) {
    for (const double digit : {1, 2, 5}) {
      const double stop = digit * std::pow(10.0, exponent);
      if (stop > most * 1.001) return stops;
      if (stop > least * 0.999) stops.push_back(stop);
    }
  }
}

Stops doublingStops(double least, double most) {
  Stops stops{least};
  while (stops.back() < most) stops.push_back(2 * stops.back());
  return stops;
}

Stops wholeStops(int least, int most) {
  Stops stops;
  for (int stop = least; stop <= most; ++stop) stops.push_back(stop);
  return stops;
}

Stops threadStops(int most) {
  Stops stops = wholeStops(1, 16);
  for (const double doubled : doublingStops(32, most))
    stops.insert(stops.end(), {doubled * 0.75, doubled});
  return stops;
}

Stops serviceStops() {
  Stops stops = wholeStops(1, 12);
  stops.insert(stops.end(), {16, 20, 24, 32, 40, 50, 64, 80, 100, 150, 200, 300, 500, 1000, 2000});
  return stops;
}

Knob::Knob(const char* name, const QString& title, Stops stops, double value, Format format,
           Qt::Orientation arrangement)
    : stops_(std::move(stops)),
      format_(std::move(format)),
      slider_(new QSlider(Qt::Horizontal)),
      reading_(makeLabel({}, Tone::strong)) {
  slider_->setObjectName(name);
  slider_->setAccessibleName(title);
  slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
  slider_->setPageStep(1);
  slider_->setFocusPolicy(Qt::TabFocus);

  auto* const grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setVerticalSpacing(1);
  grid->addWidget(makeLabel(title, Tone::quiet), 0, 0);
  if (arrangement == Qt::Vertical) {
    grid->addWidget(reading_, 0, 1, Qt::AlignRight);
    grid->addWidget(slider_, 1, 0, 1, 2);
  } else {
    reading_->setFixedWidth(reading_->fontMetrics().horizontalAdvance(format_(stops_.front())) + 2);
    grid->addWidget(slider_, 0, 1);
    grid->addWidget(reading_, 0, 2);
  }

  display(value);
  connect(slider_, &QSlider::valueChanged, this, [this](int position) {
    value_ = stops_[position];
    reading_->setText(format_(value_));
    Q_EMIT turned(value_);
  });
}

void Knob::display(double value) {
  if (slider_->isSliderDown()) return;
  value_ = value;
  reading_->setText(format_(value));
  const auto nearest =
      std::ranges::min_element(stops_, {}, [&](double stop) { return std::abs(stop - value); });
  const QSignalBlocker quietly(slider_);
  slider_->setValue(static_cast<int>(nearest - stops_.begin()));
}

void Knob::nudge(int stops) { slider_->setValue(slider_->value() + stops); }

}  // namespace poolscope::ui
