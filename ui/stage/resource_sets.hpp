#pragma once

#include "ui/stage/props.hpp"

namespace poolscope::ui {

/// Those who wait for a permit on the left, and the permits with their holders on the right.
void drawSemaphore(const Props& props, SemaphoreId id, const QRectF& area);
/// One link of a pipeline: the buffer between a producer and its subscriber, and the demand.
void drawSubscription(const Props& props, const SubscriptionState& link, const QRectF& area);

}  // namespace poolscope::ui
