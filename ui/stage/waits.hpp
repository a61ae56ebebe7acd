#pragma once

#include "ui/stage/props.hpp"

namespace poolscope::ui {

/// Over everything else: an arrow from each thread that waits on a future to that task, or if the
/// run is deadlocked, the threads that are stuck and the cycle that holds them.
void drawWaits(const Props& props);

}  // namespace poolscope::ui
