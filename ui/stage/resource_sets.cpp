#include "ui/stage/resource_sets.hpp"

#include "ui/stage/lane.hpp"

namespace poolscope::ui {
namespace {

void drawClaims(const Props& props, const Lane& lane, const std::deque<Claim>& claims,
                const std::function<QRectF(const Claim&, const QRectF&)>& place) {
  // A task that waits or holds is also running on its thread, which is where arrows should point.
  Anchors unused;
  Props plain(props.input, props.theme, props.scene, unused);
  plain.coloursByJob = true;
  plain.queue(
      claims.size(), lane.slots, [&](int slot) { return lane.slot(slot); },
      [&](std::size_t index, const QRectF& rect) {
        plain.chip(place(claims[index], rect), claims[index].task);
      });
}

}  // namespace

void drawSemaphore(const Props& props, SemaphoreId id, const QRectF& area) {
  const SemaphoreState& semaphore = props.input.state.semaphore(id);
  const auto waiting = static_cast<std::int64_t>(semaphore.waiters.size());
  const auto held = static_cast<std::int64_t>(semaphore.holders.size());
  QRectF row = props.title(
      area, props.input.text(semaphore.name),
      {Text::tr("%1 of %2 permits held").arg(countText(held), countText(semaphore.permits)),
       Text::tr("%1 waiting").arg(countText(waiting)),
       semaphore.timeouts > 0 ? Text::tr("%1 timed out").arg(countText(semaphore.timeouts)) : ""});
  row.setHeight(std::min(row.height(), 36.0));

  const std::size_t places = std::max<std::size_t>(semaphore.permits, held);
  const Lane permits = Lane::fitting(row.adjusted(row.width() * 0.4, 0, 0, 0), places, 5);
  const Lane waiters =
      Lane::fitting(row.adjusted(0, 0, permits.well.left() - row.right() - 26, 0), SIZE_MAX, 0.5);
  props.anchors.permits[id] = permits.well;
  props.well(waiters.well);
  props.scene.add(Box{permits.well, props.theme.card,
                      held >= semaphore.permits ? props.theme.ink : props.theme.line, 7});
  props.note({waiters.well.right(), row.top(), 26, row.height()}, QStringLiteral("→"));
  if (waiting == 0) props.note(waiters.well, Text::tr("nobody waits"));
  for (auto slot = static_cast<int>(held); slot < permits.slots && std::cmp_less(slot, places);
       ++slot) {
    props.ghost(permits.slot(slot), props.theme.wash(props.theme.quietInk, 0.4));
  }

  const std::optional<Beat>& beat = props.input.state.last_beat();
  const auto* const granted =
      beat && !props.input.flow ? beat->event.as<event::PermitGranted>() : nullptr;
  drawClaims(props, waiters, semaphore.waiters,
             [](const Claim&, const QRectF& rect) { return rect; });
  drawClaims(props, permits, semaphore.holders, [&](const Claim& claim, const QRectF& rect) {
    const bool moving =
        granted != nullptr && granted->semaphore == id && granted->claim == claim.id;
    return moving ? between(waiters.slot(0), rect, props.eased()) : rect;
  });
}

void drawSubscription(const Props& props, const SubscriptionState& link, const QRectF& area) {
  const Theme& theme = props.theme;
  QRectF row = props.title(
      area, props.input.text(link.name),
      {Text::tr("%1 of %2 buffered").arg(countText(link.buffered), countText(link.capacity)),
       link.dropped > 0 ? Text::tr("%1 dropped").arg(countText(link.dropped)) : "",
       Text::tr("%1 delivered").arg(countText(link.delivered))});
  row.setHeight(std::min(row.height(), 30.0));

  constexpr double endWidth = 132;
  const bool stalled = link.stalled != ThreadId::none;
  props.scene.tryWrite({row.topLeft(), QSizeF(endWidth, row.height())},
                       stalled ? Text::tr("producer blocked  ■") : Text::tr("producer  →"),
                       {stalled ? theme.steal : theme.quietInk, 12, stalled, Qt::AlignLeft});
  const QString demand = link.demand == SubscriptionState::unbounded
                             ? Text::tr("→  demand: any")
                             : Text::tr("→  demand: %1").arg(countText(link.demand));
  props.scene.tryWrite({row.right() - endWidth + 8, row.top(), endWidth - 8, row.height()}, demand,
                       {link.demand == 0 ? theme.steal : theme.ink, 13, true, Qt::AlignLeft});

  const QRectF buffer = row.adjusted(endWidth, 0, -endWidth, 0);
  const bool full = link.buffered >= link.capacity;
  props.scene.add(Box{buffer, theme.well, full ? theme.steal : theme.line, 7});
  const QRectF inner = buffer.adjusted(4, 4, -4, -4);
  const double pitch = inner.width() / std::max(1, link.capacity);
  if (pitch < 6) {
    props.scene.add(
        Box{inner.adjusted(inner.width() - link.buffered * pitch, 0, 0, 0), theme.accent, {}, 0});
    return;
  }
  for (int slot = 0; slot < link.capacity; ++slot) {
    const QRectF rect(inner.right() - (slot + 1) * pitch + 1, inner.top(), pitch - 2,
                      inner.height());
    props.scene.add(Box{rect, slot < link.buffered ? theme.accent : theme.line, {}, 2});
  }
}

}  // namespace poolscope::ui
