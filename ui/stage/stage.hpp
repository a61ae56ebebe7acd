#pragma once

#include <QImage>
#include <QSize>

#include "ui/look/scene.hpp"
#include "ui/look/theme.hpp"
#include "ui/stage/stage_input.hpp"

namespace poolscope::ui {

/// The whole stage for a device of that size: every pool, and the sentence beneath. A larger device
/// gets larger type, and not just more room.
Scene layOutStage(const StageInput& input, QSizeF size, const Theme& theme);

/// `size` is in points of the layout, and the image has `density` pixels to each.
QImage stageImage(const StageInput& input, QSize size, double density, const Theme& theme);

}  // namespace poolscope::ui
