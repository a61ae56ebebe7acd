#include "ui/stage/waits.hpp"

#include <QLineF>
#include <algorithm>

namespace poolscope::ui {
namespace {

template <class Key>
std::optional<QRectF> lookUp(const std::unordered_map<Key, QRectF>& anchors, Key key) {
  const auto found = anchors.find(key);
  return found == anchors.end() ? std::nullopt : std::optional(found->second);
}

/// Leaves and arrives by the nearer horizontal edges, a little to the right of its direction of
/// travel, so that the two halves of a cycle do not lie on each other.
Arrow link(const QRectF& from, const QRectF& to, const QColor& colour, double width) {
  const bool level = from.top() < to.bottom() && to.top() < from.bottom();
  const bool down = level ? to.left() < from.left() : to.top() > from.top();
  const double side = (down ? -1 : 1) * std::min({from.width(), to.width(), 90.0}) / 4;
  const QPointF start(from.center().x() + side, down ? from.bottom() : from.top());
  const QPointF end(to.center().x() + side, down != level ? to.top() : to.bottom());
  const double reach = level ? 34 : std::max(14.0, std::abs(end.y() - start.y()) / 2);
  const QPointF out(0, down ? reach : -reach);
  return {{start, start + out, level ? end + out : end - out, end}, colour, width};
}

std::optional<QRectF> targetOf(const Anchors& anchors, const Wait& wait) {
  if (wait.semaphore != SemaphoreId::none) return lookUp(anchors.permits, wait.semaphore);
  if (wait.runner != ThreadId::none) return lookUp(anchors.threads, wait.runner);
  const auto chip = wait.task ? lookUp(anchors.tasks, wait.task->id) : std::nullopt;
  return chip ? chip : lookUp(anchors.queues, wait.pool);
}

void drawDeadlock(const Props& props, const Deadlock& deadlock) {
  const QColor& alarm = props.theme.steal;
  for (const ThreadId thread : deadlock.stuck) {
    if (const auto card = lookUp(props.anchors.threads, thread)) {
      props.scene.add(Box{
          *card, {}, alarm, std::min(7.0, card->height() / 6), card->height() > 30 ? 2.5 : 1.2});
    }
  }
  for (std::size_t i = 0; i < deadlock.cycle.size(); ++i) {
    const Wait& wait = deadlock.cycle[i];
    const auto waiter = lookUp(props.anchors.threads, wait.thread);
    const auto target = targetOf(props.anchors, wait);
    if (waiter && target) {
      props.scene.add(link(*waiter, *target, alarm, 3));
    } else if (waiter && deadlock.cause == Deadlock::Cause::lost_future) {
      Arrow nowhere = link(*waiter, waiter->translated(0, -waiter->height() - 16), alarm, 3);
      nowhere.head = Arrow::Head::cross;
      props.scene.add(nowhere);
    }
    const auto next =
        lookUp(props.anchors.threads, deadlock.cycle[(i + 1) % deadlock.cycle.size()].thread);
    if (target && next && wait.runner == ThreadId::none)
      props.scene.add(link(*target, *next, alarm, 3));
  }
}

}  // namespace

void drawWaits(const Props& props) {
  if (props.input.deadlock) {
    drawDeadlock(props, *props.input.deadlock);
    return;
  }
  std::vector<std::pair<ThreadId, TaskId>> waits;
  for (const auto& [id, card] : props.anchors.threads) {
    const ThreadState& thread = *props.input.state.thread(id);
    if (thread.activity == Activity::blocked && thread.wait_reason == WaitReason::future &&
        thread.awaited != TaskId::none && props.anchors.tasks.contains(thread.awaited)) {
      waits.emplace_back(id, thread.awaited);
    }
  }
  constexpr std::size_t mostArrows = 12;
  std::ranges::sort(waits);
  waits.resize(std::min(waits.size(), mostArrows));
  QColor colour = props.theme.ink;
  colour.setAlphaF(0.55F);
  for (const auto& [thread, task] : waits) {
    props.scene.add(
        link(props.anchors.threads.at(thread), props.anchors.tasks.at(task), colour, 1.3));
  }
}

}  // namespace poolscope::ui
