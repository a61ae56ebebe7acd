#include "ui/stage/props.hpp"

#include <algorithm>

namespace poolscope::ui {

void Props::chip(const QRectF& rect, const TaskInfo& task, const QColor& outline) const {
  const QColor fill = theme.worker(task.forker);
  scene.add(Box{rect, fill, outline, rect.height() < 9 ? 0 : std::min(5.0, rect.height() / 4), 2});
  if (rect.height() < 16 || rect.width() < 44) return;
  scene.write(rect.adjusted(3, 0, -3, 0), input.taskName(task),
              {theme.inkOn(fill), rect.height() > 22 ? 14 : 12, true});
}

void Props::ghost(const QRectF& rect, const QColor& colour) const {
  scene.add(Box{
      .rect = rect, .border = colour, .radius = std::min(5.0, rect.height() / 4), .dashed = true});
}

void Props::well(const QRectF& rect) const {
  scene.add(rect.width() < 50 ? Box{rect, theme.well, {}, 0}
                              : Box{rect, theme.well, theme.line, 7});
}

void Props::note(const QRectF& rect, const QString& text, Qt::Alignment alignment) const {
  scene.tryWrite(rect, text, {theme.quietInk, 12, false, alignment});
}

void Props::queue(std::size_t count, int room, const std::function<QRectF(int slot)>& rectOf,
                  const std::function<void(std::size_t index, const QRectF&)>& draw) const {
  if (room <= 0) return;
  if (count <= static_cast<std::size_t>(room)) {
    for (std::size_t i = 0; i < count; ++i) draw(i, rectOf(static_cast<int>(i)));
    return;
  }
  constexpr double lineHeight = 11;
  int gap = 1;
  while (gap < room && rectOf(0).united(rectOf(gap - 1)).height() < lineHeight) ++gap;
  const int last = (room - gap) / 2;
  const int first = room - gap - last;
  for (int slot = 0; slot < first; ++slot) draw(slot, rectOf(slot));
  for (int i = 1; i <= last; ++i) draw(count - i, rectOf(room - i));

  const auto hidden = static_cast<std::int64_t>(count) - first - last;
  const QRectF rect = rectOf(first).united(rectOf(first + gap - 1)).adjusted(-2, 0, 2, 0);
  const Ink ink{theme.quietInk, 12, true};
  std::ignore = scene.tryWrite(rect, Text::tr("%1 more").arg(countText(hidden)), ink) ||
                scene.tryWrite(rect, "+" + shortCount(hidden), ink) ||
                scene.tryWrite(rect, QStringLiteral("…"), ink);
}

QRectF between(const QRectF& from, const QRectF& to, double share) {
  return {from.topLeft() + (to.topLeft() - from.topLeft()) * share,
          from.size() + (to.size() - from.size()) * share};
}

QString shortCount(std::int64_t count) {
  if (count < 1000) return QString::number(count);
  if (count < 1'000'000) return Text::tr("%1k").arg(count / 1000);
  return Text::tr("%1M").arg(count / 1'000'000);
}

}  // namespace poolscope::ui
