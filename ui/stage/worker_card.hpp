#pragma once

#include "ui/stage/props.hpp"

namespace poolscope::ui {

enum class Status : std::uint8_t {
  running,
  stealing,
  blocked,
  inJoin,
  noCore,
  parked,
  idle,
  absent
};

Status statusOf(const ThreadState* thread);
QString statusWord(Status status);
/// Stands for the word where there is no room for it.
QString statusSign(Status status);

/// One worker: its state, what it runs and how far along, and what waits beneath that.
struct WorkerCard {
  int index = 0;
  /// Null if it has not started.
  const ThreadState* thread = nullptr;
  Status status = Status::absent;
  /// Its running task is still on its way there.
  bool isReceiving = false;

  void draw(const Props& props, const WorkerPlace& place, Detail detail) const;
};

/// The signs and their words, for the states in which the details leave the words out.
void drawStatusLegend(const Props& props, const QRectF& line);

}  // namespace poolscope::ui
