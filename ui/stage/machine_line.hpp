#pragma once

#include "ui/stage/props.hpp"

namespace poolscope::ui {

/// The cores and who is on them, and the meaning of the signs that the rest of the stage has used.
void drawMachineLine(const Props& props, const QRectF& line);

}  // namespace poolscope::ui
