#pragma once

#include <QRectF>
#include <cstdint>

namespace poolscope::ui {

/// How much of a worker there is room to draw.
enum class Detail : std::uint8_t {
  labels,  // every task by name
  bars,    // every task as a bar, and the worker's number and state
  cells,   // the length of the deque, and the state
};

/// The slots of a queue that is drawn as a column.
struct Column {
  QRectF well;
  double slotHeight = 0;
  double gap = 0;
  double padding = 0;

  [[nodiscard]] int capacity() const;
  /// Positions need not be whole, so that a task can slide.
  [[nodiscard]] QRectF fromBottom(double position) const;
  [[nodiscard]] QRectF fromTop(double position) const;
};

/// Where the parts of one worker go, from top to bottom.
struct WorkerPlace {
  Column deque;
  QRectF card;
  /// Within the card.
  QRectF heading;
  QRectF running;
  QRectF progress;
  Column stack;
};

/// Arranges any number of workers in an area, in the most detail that fits. Pure geometry.
class WorkerGrid {
 public:
  enum class Deques : bool { none, oneEach };

  WorkerGrid(const QRectF& area, int workers, Deques deques);

  [[nodiscard]] Detail detail() const { return detail_; }
  [[nodiscard]] int rows() const { return rows_; }
  /// Fewer than there are, if even the smallest cells do not hold them all.
  [[nodiscard]] int shown() const { return shown_; }
  [[nodiscard]] WorkerPlace place(int index) const;

 private:
  bool tryFit(Detail detail, QSizeF least, QSizeF most);

  [[nodiscard]] WorkerPlace placeWithDeque(const QRectF& cell) const;
  [[nodiscard]] WorkerPlace placeWithoutDeque(const QRectF& cell) const;
  void divideCard(WorkerPlace& place) const;

  QRectF area_;
  Deques deques_;
  int shown_;
  Detail detail_ = Detail::cells;
  int rows_ = 1;
  int columns_ = 1;
  QSizeF cell_;
};

}  // namespace poolscope::ui
