#pragma once

#include "poolscope/scheduler/compose/stage.hpp"
#include "poolscope/scheduler/runnable.hpp"

namespace poolscope::detail {

/// Has the context's timer call `expire` after the time-out, unless the stage is done by then.
void start_timeout(Stage& stage, Duration timeout, Runnable expire);

}  // namespace poolscope::detail
