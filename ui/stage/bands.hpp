#pragma once

#include <QRectF>
#include <vector>

namespace poolscope::ui {

/// The height that one part of the stage needs, and beyond which it has no use for more.
struct Band {
  double least = 0;
  double most = 0;
};

/// Stacks the bands in an area, in more columns if one will not hold them. Returns a rectangle for
/// each of the first few, which is all of them unless there is no room.
std::vector<QRectF> stackBands(const std::vector<Band>& bands, const QRectF& area, double gap);

}  // namespace poolscope::ui
