#pragma once

#include <QStringList>

#include "ui/stage/stage_input.hpp"

namespace poolscope::ui {

/// What stands beside a pool's name, the most important first.
QStringList poolFacts(const StageInput& input, const PoolState& pool);

}  // namespace poolscope::ui
