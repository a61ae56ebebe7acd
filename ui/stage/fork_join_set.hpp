#pragma once

#include "ui/stage/props.hpp"

namespace poolscope::ui {

/// Draws a fork/join pool in its area of the stage: the submissions, each worker under its deque,
/// and the task that is on the move.
void drawForkJoinPool(const Props& props, PoolId pool, const QRectF& area);

}  // namespace poolscope::ui
