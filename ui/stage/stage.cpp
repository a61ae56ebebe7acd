#include "ui/stage/stage.hpp"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "poolscope/analysis/gauges.hpp"
#include "ui/stage/bands.hpp"
#include "ui/stage/fork_join_set.hpp"
#include "ui/stage/machine_line.hpp"
#include "ui/stage/narration.hpp"
#include "ui/stage/pool_facts.hpp"
#include "ui/stage/queue_pool_set.hpp"
#include "ui/stage/resource_sets.hpp"
#include "ui/stage/waits.hpp"

namespace poolscope::ui {
namespace {

constexpr double margin = 14;

double scaleFor(QSizeF size) {
  const auto share = [&](double width, double height) {
    return std::min(size.width() / width, size.height() / height);
  };
  return std::clamp(1.0, share(900, 580), std::max(share(900, 580), share(600, 400)));
}

/// Sets the words of both parts as one paragraph, at the largest size at which it fits.
void drawSentence(const Props& props, const QRectF& band) {
  const Theme& theme = props.theme;
  props.scene.add(
      Box{band, props.input.deadlock ? theme.wash(theme.steal, 0.1) : theme.accentWash, {}, 7});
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

/// A pool, a semaphore or a link of a pipeline.
struct Part {
  Band band;
  std::function<void(const QRectF&)> draw;
};

Part poolPart(const Props& props, PoolId id) {
  const PoolState& pool = props.input.state.pool(id);
  const bool steals = has_deques(pool.kind);
  const int threads = std::max(pool.size, pool.core);
  const double rows = std::ceil(std::sqrt(std::max(1, threads) / 6.0));
  return {steals ? Band{130, 1500} : Band{96, 280 + 110 * rows},
          [&props, &pool, id, steals](const QRectF& area) {
            const QRectF body =
                props.title(area, props.input.text(pool.name), poolFacts(props.input, pool));
            (steals ? drawForkJoinPool : drawQueuePool)(props, id, body);
          }};
}

void drawParts(const Props& props, const QRectF& area) {
  const TraceState& state = props.input.state;
  std::vector<Part> parts;
  parts.reserve(props.input.pools.size());
  for (const PoolId pool : props.input.pools) parts.push_back(poolPart(props, pool));
  for (std::size_t i = 1; i <= state.semaphores().size(); ++i) {
    parts.push_back({{47, 57}, [&props, i](const QRectF& rect) {
                       drawSemaphore(props, SemaphoreId(i), rect);
                     }});
  }
  for (const auto& entry : state.flow().subscriptions()) {
    parts.push_back(
        {{41, 51}, [&](const QRectF& rect) { drawSubscription(props, entry.second, rect); }});
  }

  std::vector<Band> bands;
  std::ranges::transform(parts, std::back_inserter(bands), &Part::band);
  constexpr double gap = 11;
  std::vector<QRectF> rects = stackBands(bands, area, gap);
  if (rects.size() < parts.size()) {
    rects = stackBands(bands, area.adjusted(0, 0, 0, -16), gap);
    props.note(area.adjusted(0, area.height() - 14, 0, 0),
               Text::tr("%1 more pools and resources do not fit").arg(parts.size() - rects.size()),
               Qt::AlignRight);
  }
  for (std::size_t i = 0; i < rects.size(); ++i) {
    const QRectF& rect = rects[i];
    if (rect.top() > area.top()) {
      props.scene.add(
          Box{{rect.left(), rect.top() - gap / 2, rect.width(), 1}, props.theme.line, {}, 0});
    }
    parts[i].draw(rect);
  }
}

}  // namespace

Scene layOutStage(const StageInput& input, QSizeF size, const Theme& theme) {
  const double scale = scaleFor(size);
  Scene scene(size / scale, scale);
  Anchors anchors;
  const Props props(input, theme, scene, anchors);
  const QRectF inside = QRectF({}, scene.size()).adjusted(margin, margin - 4, -margin, 4 - margin);
  const double sentenceHeight = inside.height() > 420 ? 62 : 46;
  const QRectF sentence = inside.adjusted(0, inside.height() - sentenceHeight, 0, 0);
  const QRectF machine(inside.left(), sentence.top() - 21, inside.width(), 16);
  drawParts(props, {inside.topLeft(), machine.topRight() - QPointF(0, 4)});
  drawWaits(props);
  drawMachineLine(props, machine);
  drawSentence(props, sentence);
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
