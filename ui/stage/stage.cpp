#include "ui/stage/stage.hpp"

#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>

#include "ui/stage/fork_join_set.hpp"
#include "ui/stage/narration.hpp"

namespace poolscope::ui {
namespace {

constexpr double margin = 14;
constexpr double sentenceHeight = 66;

double scaleFor(QSizeF size) {
  const auto share = [&](double width, double height) {
    return std::min(size.width() / width, size.height() / height);
  };
  return std::clamp(1.0, share(900, 580), std::max(share(900, 580), share(600, 400)));
}

/// Sets the words of both parts as one paragraph, at the largest size at which it fits.
void drawSentence(const Props& props, const QRectF& band) {
  props.scene.add(Box{band, props.theme.accentWash, {}, 7});
  const Sentence sentence = narrate(props.input);
  const QRectF area = band.adjusted(14, 4, -14, -4);
  constexpr int smallest = 12;
  for (int size = 17; size >= smallest; --size) {
    struct Run {
      QString text;
      Ink ink;
      int line;
      double left;
    };
    std::vector<Run> runs;
    int line = 0;
    double left = 0;
    for (const auto& [part, bold] : {std::pair{sentence.what, true}, {sentence.why, false}}) {
      const Ink ink{props.theme.ink, size, bold, Qt::AlignLeft};
      runs.push_back({{}, ink, line, left});
      for (const QString& word : part.left(600).split(' ')) {
        const double width = textWidth(word, ink);
        if (left > 0 && left + width > area.width()) runs.push_back({{}, ink, ++line, left = 0});
        runs.back().text += runs.back().text.isEmpty() ? word : ' ' + word;
        left += width + textWidth(QStringLiteral(" "), ink) + 0.2;
      }
    }
    const double pitch = size * 1.4;
    const int room = static_cast<int>(area.height() / pitch);
    if (line >= room && size > smallest) continue;
    const double top = area.center().y() - std::min(line + 1, room) * pitch / 2;
    for (const Run& run : runs) {
      if (run.line >= room) break;
      const double width = std::min(area.width() - run.left, textWidth(run.text, run.ink));
      props.scene.write({area.left() + run.left, top + run.line * pitch, width, pitch}, run.text,
                        run.ink);
    }
    return;
  }
}

void drawTitle(const Props& props, PoolId id, const QRectF& line) {
  const PoolState& pool = props.input.state.pool(id);
  const std::array phases{QString(), Text::tr("shutting down"), Text::tr("stopping"),
                          Text::tr("terminated")};
  QStringList parts;
  if (props.input.pools.size() > 1) parts.append(props.input.poolName(id));
  if (pool.phase != PoolPhase::running)
    parts.append(phases.at(static_cast<std::size_t>(pool.phase)));
  props.scene.write(line, parts.join(QStringLiteral(" · ")),
                    {props.theme.ink, 14, true, Qt::AlignLeft});
}

void drawPools(const Props& props, QRectF area) {
  const std::vector<PoolId>& pools = props.input.pools;
  if (pools.empty()) return;
  const int mostRows = std::max(1, static_cast<int>(area.height() / 140));
  const int mostColumns = std::max(1, static_cast<int>(area.width() / 300));
  const int shown = std::min(static_cast<int>(pools.size()), mostRows * mostColumns);
  if (shown < std::ssize(pools)) {
    area.setBottom(area.bottom() - 16);
    props.note({area.bottomLeft(), QSizeF(area.width(), 16)},
               Text::tr("The first %1 of %2 pools").arg(shown).arg(pools.size()), Qt::AlignRight);
  }
  const int columns = (shown + mostRows - 1) / mostRows;
  const int rows = (shown + columns - 1) / columns;
  const QSizeF pitch((area.width() + margin) / columns, (area.height() + margin) / rows);
  for (int i = 0; i < shown; ++i) {
    const int row = i / columns;
    QRectF cell(area.topLeft() + QPointF(i % columns * pitch.width(), row * pitch.height()),
                pitch - QSizeF(margin, margin));
    if (row > 0) {
      props.scene.add(
          Box{{cell.left(), cell.top() - margin / 2, cell.width(), 1}, props.theme.line, {}, 0});
    }
    const bool titled = shown > 1 || props.input.state.pool(pools[i]).phase != PoolPhase::running;
    if (titled) {
      drawTitle(props, pools[i], {cell.topLeft(), QSizeF(cell.width(), 18)});
      cell.setTop(cell.top() + 18);
    }
    drawForkJoinPool(props, pools[i], cell);
  }
}

}  // namespace

Scene layOutStage(const StageInput& input, QSizeF size, const Theme& theme) {
  const double scale = scaleFor(size);
  Scene scene(size / scale, scale);
  const Props props(input, theme, scene);
  const QRectF inside = QRectF({}, scene.size()).adjusted(margin, margin, -margin, -margin);
  drawPools(props, inside.adjusted(0, 0, 0, -sentenceHeight - 8));
  drawSentence(props, inside.adjusted(0, inside.height() - sentenceHeight, 0, 0));
  return scene;
}

QImage stageImage(const StageInput& input, QSize size, double density, const Theme& theme) {
  QImage image(size * density, QImage::Format_RGB32);
  image.fill(theme.card);
  QPainter painter(&image);
  if (!painter.isActive()) return {};
  painter.scale(density, density);
  layOutStage(input, size, theme).paint(painter);
  return image;
}

}  // namespace poolscope::ui
