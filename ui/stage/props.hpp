#pragma once

#include <functional>
#include <set>
#include <unordered_map>

#include "ui/look/scene.hpp"
#include "ui/look/theme.hpp"
#include "ui/stage/stage_input.hpp"
#include "ui/stage/worker_grid.hpp"

namespace poolscope::ui {

enum class Status : std::uint8_t;

/// Where things were drawn, for the arrows that run between one part of the stage and another.
struct Anchors {
  std::unordered_map<ThreadId, QRectF> threads;
  std::unordered_map<TaskId, QRectF> tasks;
  std::unordered_map<PoolId, QRectF> queues;
  std::unordered_map<SemaphoreId, QRectF> permits;
  /// The states that may have been shown by their signs alone.
  std::set<Status> signs;
};

/// Draws the things that every pool's part of the stage is made of.
class Props {
 public:
  Props(const StageInput& stageInput, const Theme& stageTheme, Scene& stageScene,
        Anchors& stageAnchors)
      : input(stageInput), theme(stageTheme), scene(stageScene), anchors(stageAnchors) {}

  /// That of the worker that forked it, or else, where there is no forking, that of its job.
  [[nodiscard]] QColor colourOf(const TaskInfo& task) const;
  /// A task, with its name and a remark as far as they fit.
  void chip(const QRectF& rect, const TaskInfo& task, const QColor& outline = {},
            const QString& remark = {}) const;
  /// The first line of a part of the stage: a name, and facts that are left out from the last on as
  /// room runs short. Returns the area below it.
  [[nodiscard]] QRectF title(const QRectF& area, const QString& name, QStringList facts) const;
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

  bool coloursByJob = false;
  const StageInput& input;
  const Theme& theme;
  Scene& scene;
  Anchors& anchors;
};

QRectF between(const QRectF& from, const QRectF& to, double share);
/// "950", "12k", "3M".
QString shortCount(std::int64_t count);

}  // namespace poolscope::ui
