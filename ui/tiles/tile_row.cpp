#include "ui/tiles/tile_row.hpp"

#include <QGridLayout>

#include "poolscope/analysis/affected_pools.hpp"
#include "poolscope/runtime/platform.hpp"
#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {

TileRow::TileRow(const Player& player) : player_(player) {
  auto* const row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(10);
  workers_ = addTile("workersTile", tr("Workers (parallelism)"),
                     tr("How many workers the pool keeps active, and how many threads it has."));
  active_ = addTile("activeTile", tr("Active threads"),
                    tr("Workers that are not parked. One that is blocked in I/O is still active."));
  queued_ = addTile("queuedTile", tr("Queued tasks"),
                    tr("Tasks in the workers' deques, and those from outside that wait to start."));
  steals_ = addTile("stealsTile", tr("Steals"),
                    tr("Tasks taken from another worker's deque, and tries that found nothing."));
  speedUp_ = addTile("speedUpTile", tr("Speed-up"),
                     tr("The work done so far, over the time that there has been work to do."));
}

TileRow::Tile TileRow::addTile(const char* name, const QString& title, const QString& tip) {
  const Tile tile{makeLabel({}, Tone::strong, 26), makeLabel({}, Tone::quiet, 12)};
  tile.figure->setObjectName(name);
  tile.figure->setAccessibleName(title);
  // Both lie over the same cell and ask for no room, so that a new figure moves nothing.
  tile.figure->setFixedHeight(32);
  tile.remark->setAlignment(Qt::AlignRight | Qt::AlignBottom);
  tile.remark->setContentsMargins(0, 0, 0, 3);
  QFrame* const card = makeFrame("card");
  card->setToolTip(tip);
  auto* const grid = new QGridLayout(card);
  grid->setContentsMargins(12, 7, 12, 5);
  grid->setSpacing(0);
  grid->addWidget(makeLabel(title, Tone::quiet), 0, 0);
  for (QLabel* const label : {tile.figure, tile.remark}) {
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    grid->addWidget(label, 1, 0);
  }
  static_cast<QBoxLayout*>(layout())->addWidget(card, 1);
  return tile;
}

void TileRow::Tile::show(const QString& figureText, const QString& remarkText) const {
  figure->setText(figureText);
  const int room = figure->width() - figure->fontMetrics().horizontalAdvance(figureText) - 6;
  remark->setText(remark->fontMetrics().horizontalAdvance(remarkText) <= room ? remarkText
                                                                              : QString());
}

void TileRow::refresh(PoolId pool) {
  const TraceState& state = player_.playhead().state();
  const PoolState counts =
      pool_position(pool) < state.pools().size() ? state.pool(pool) : PoolState{};
  workers_.show(countText(counts.parallelism), tr("%1 started").arg(countText(counts.size)));
  active_.show(countText(counts.active), tr("of %1").arg(countText(counts.size)));
  const auto submitted = static_cast<std::int64_t>(counts.submissions.size());
  queued_.show(countText(counts.queued), tr("+ %1 submitted").arg(countText(submitted)));
  steals_.show(countText(counts.steals), tr("%1 failed").arg(countText(counts.failed_steals)));

  const Instant now = player_.playhead().time();
  const double busy = to_seconds(state.busy_time(now));
  const double work = state.work_seconds(now);
  const int cores =
      player_.script().engine() == Engine::sim ? state.cores() : platform::available_cores();
  speedUp_.show(busy > 0 && work > 0 ? tr("%1×").arg(work / busy, 0, 'f', 1) : QStringLiteral("–"),
                cores == 1 ? tr("on 1 core") : tr("on %1 cores").arg(countText(cores)));
}

}  // namespace poolscope::ui
