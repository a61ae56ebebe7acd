#include "ui/stage/worker_grid.hpp"

#include <algorithm>
#include <cmath>

namespace poolscope::ui {

int Column::capacity() const {
  return std::max(
      0, static_cast<int>((well.height() - 2 * padding + gap) / (slotHeight + gap) + 1e-6));
}

QRectF Column::fromTop(double position) const {
  return {well.left() + padding, well.top() + padding + position * (slotHeight + gap),
          well.width() - 2 * padding, slotHeight};
}

QRectF Column::fromBottom(double position) const {
  QRectF slot = fromTop(0);
  slot.moveBottom(well.bottom() - padding - position * (slotHeight + gap));
  return slot;
}

WorkerGrid::WorkerGrid(const QRectF& area, int workers, double labelWidth)
    : area_(area), shown_(std::max(1, workers)) {
  if (tryFit(Detail::labels, {labelWidth, 200}, {190, 640}) ||
      tryFit(Detail::bars, {30, 92}, {90, 420})) {
    return;
  }
  const QSizeF smallest(12, 16);
  const int room = static_cast<int>(area.width() / smallest.width()) *
                   static_cast<int>(area.height() / smallest.height());
  shown_ = std::clamp(room, 0, shown_);
  tryFit(Detail::cells, smallest, {60, 92});
}

/// Chooses the number of rows that leaves a cell furthest above its least size, but prefers a
/// single row, in which steals are easiest to follow.
bool WorkerGrid::tryFit(Detail detail, QSizeF least, QSizeF most) {
  double best = 0;
  for (int rows = 1; rows <= shown_ && area_.height() / rows >= least.height(); ++rows) {
    const int columns = (shown_ + rows - 1) / rows;
    const QSizeF cell(area_.width() / columns, area_.height() / rows);
    const double ease = std::min(cell.width() / least.width(), cell.height() / least.height());
    if (ease < 1 || ease <= best) continue;
    best = ease;
    detail_ = detail;
    rows_ = rows;
    columns_ = columns;
    cell_ = cell.boundedTo(most);
    if (rows == 1 && detail != Detail::cells) break;
  }
  return best > 0;
}

WorkerPlace WorkerGrid::place(int index) const {
  const int row = index / columns_;
  const QPointF slack(area_.width() - columns_ * cell_.width(),
                      area_.height() - rows_ * cell_.height());
  const QRectF cell(
      area_.topLeft() + slack / 2 + QPointF(index % columns_ * cell_.width(), row * cell_.height()),
      cell_);
  const double gutter = std::clamp(cell.width() / 10, 2.0, 12.0);
  const QRectF inside = cell.adjusted(gutter / 2, 0, -gutter / 2, rows_ > 1 ? -gutter - 1 : 0);
  const auto band = [&](double top, double height) {
    return QRectF(inside.left(), top, inside.width(), height);
  };

  WorkerPlace place;
  if (detail_ == Detail::labels) {
    const bool tall = inside.height() >= 330;
    const double chip = tall ? 28 : 19;
    const double pad = inside.width() > 90 ? 7 : 4;
    const double frame = tall ? 17 : 13;
    const double stackHeight = (frame + 2) * std::clamp(std::floor(inside.height() / 85), 2.0, 6.0);
    const double cardHeight = chip + (tall ? 46 : 34);
    place.stack = {band(inside.bottom() - stackHeight, stackHeight), frame, 2, 0};
    place.stack.well.adjust(pad, 0, -pad, 0);
    place.card = band(place.stack.well.top() - 6 - cardHeight, cardHeight);
    place.deque = {band(inside.top(), place.card.top() - 6 - inside.top()), chip, tall ? 4.0 : 2.0,
                   pad};
    const QRectF inner = place.card.adjusted(pad, 0, -pad, 0);
    place.heading = {inner.left() + 1, inner.top() + (tall ? 6 : 3), inner.width() - 2, 16};
    place.running = {inner.left(), place.heading.bottom() + (tall ? 4 : 1), inner.width(), chip};
    place.progress = {inner.left(), place.running.bottom() + (tall ? 7 : 4), inner.width(), 5};
  } else if (detail_ == Detail::bars) {
    const double bar = std::clamp(inside.height() / 28, 4.0, 12.0);
    const double stackHeight = std::floor(inside.height() / 40) * 4;
    place.stack = {band(inside.bottom() - stackHeight, stackHeight).adjusted(3, 0, -3, 0), 3, 1, 0};
    place.card = band(place.stack.well.top() - 2 - 40, 40);
    place.deque = {band(inside.top(), place.card.top() - 3 - inside.top()), bar,
                   bar > 6 ? 2.0 : 1.0, 3};
    const QRectF inner = place.card.adjusted(3, 0, -3, 0);
    place.heading = {place.card.left(), inner.top() + 2, place.card.width(), 13};
    place.running = {inner.left(), place.heading.bottom() + 1, inner.width(), 15};
    place.progress = {inner.left(), place.running.bottom() + 2, inner.width(), 3};
  } else {
    const double cardHeight = std::min(16.0, inside.height() * 0.45);
    place.running = place.card = band(inside.bottom() - cardHeight, cardHeight);
    place.deque = {band(inside.top(), inside.height() - cardHeight - 1)};
  }
  return place;
}

}  // namespace poolscope::ui
