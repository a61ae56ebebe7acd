#include "ui/stage/props.hpp"

#include <algorithm>

namespace poolscope::ui {

QColor Props::colourOf(const TaskInfo& task) const {
  return theme.worker(coloursByJob && task.forker == TaskInfo::outsider ? input.jobOf(task)
                                                                        : task.forker);
}

void Props::chip(const QRectF& rect, const TaskInfo& task, const QColor& outline,
                 const QString& remark) const {
  const QColor fill = colourOf(task);
  anchors.tasks.try_emplace(task.id, rect);
  scene.add(Box{rect, fill, outline, rect.height() < 9 ? 0 : std::min(5.0, rect.height() / 4), 2});
  if (rect.height() < 16 || rect.width() < 44) return;
  QRectF line = rect.adjusted(3, 0, -3, 0);
  if (!remark.isEmpty() && rect.height() >= 28) {
    line.setBottom(line.bottom() - 12);
    scene.tryWrite({line.left(), line.bottom() - 2, line.width(), 12}, remark,
                   {theme.inkOn(fill), 11});
  }
  scene.write(line, input.taskName(task), {theme.inkOn(fill), line.height() > 22 ? 14 : 12, true});
}

QRectF Props::title(const QRectF& area, const QString& name, QStringList facts) const {
  constexpr double height = 18;
  const Ink ink{theme.ink, 14, true, Qt::AlignLeft};
  const double width = std::min(textWidth(name.left(200), ink), area.width() / 3);
  scene.write({area.topLeft(), QSizeF(width, height)}, name, ink);
  const QRectF rest(area.left() + width + 10, area.top(), area.width() - width - 10, height);
  const Ink quiet{theme.quietInk, 12, false, Qt::AlignLeft};
  facts.removeAll(QString());
  const auto joined = [&] { return facts.join(QStringLiteral("  ·  ")); };
  while (facts.size() > 1 && textWidth(joined(), quiet) > rest.width()) facts.removeLast();
  scene.write(rest, joined(), quiet);
  return area.adjusted(0, height + 3, 0, 0);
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
  const bool upright = rectOf(0).left() == rectOf(1).left();
  const auto holdsWords = [&](int slots) {
    const QSizeF size = rectOf(0).united(rectOf(slots - 1)).size();
    return upright ? size.height() >= 11 : size.width() >= 28;
  };
  int gap = 1;
  while (gap < room && !holdsWords(gap)) ++gap;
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
