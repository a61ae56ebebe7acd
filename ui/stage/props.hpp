#pragma once

#include <functional>

#include "ui/look/scene.hpp"
#include "ui/look/theme.hpp"
#include "ui/stage/stage_input.hpp"
#include "ui/stage/worker_grid.hpp"

namespace poolscope::ui {

/// Draws the things that every pool's part of the stage is made of.
class Props {
 public:
  Props(const StageInput& stageInput, const Theme& stageTheme, Scene& stageScene)
      : input(stageInput), theme(stageTheme), scene(stageScene) {}

  /// A task in the colour of the worker that forked it, with its name if that fits.
  void chip(const QRectF& rect, const TaskInfo& task, const QColor& outline = {}) const;
  /// The place that a task has left or is coming to.
  void ghost(const QRectF& rect, const QColor& colour) const;
  void well(const QRectF& rect) const;
  void note(const QRectF& rect, const QString& text,
            Qt::Alignment alignment = Qt::AlignCenter) const;

  /// Draws `count` tasks in at most `room` slots: those at both ends, and between them how many are
  /// left out. Both callbacks take a place from the first end.
  void queue(std::size_t count, int room, const std::function<QRectF(int slot)>& rectOf,
             const std::function<void(std::size_t index, const QRectF&)>& draw) const;

  /// The beat's phase, starting and stopping gently.
  [[nodiscard]] double eased() const { return input.phase * input.phase * (3 - 2 * input.phase); }

  const StageInput& input;
  const Theme& theme;
  Scene& scene;
};

QRectF between(const QRectF& from, const QRectF& to, double share);
/// "950", "12k", "3M".
QString shortCount(std::int64_t count);

}  // namespace poolscope::ui
