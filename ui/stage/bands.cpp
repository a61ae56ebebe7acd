#include "ui/stage/bands.hpp"

#include <algorithm>
#include <span>

namespace poolscope::ui {
namespace {

constexpr double narrowestColumn = 330;

/// Each gets its least, and the same share of what more it could use.
void fillColumn(std::span<const Band> bands, const QRectF& column, double gap,
                std::vector<QRectF>& rects) {
  double spare = column.height() + gap;
  double wanted = 1;
  for (const Band& band : bands) {
    spare -= band.least + gap;
    wanted += band.most - band.least;
  }
  double top = column.top();
  for (const Band& band : bands) {
    const double height = band.least + (band.most - band.least) * std::min(1.0, spare / wanted);
    rects.emplace_back(column.left(), top, column.width(), std::min(height, column.bottom() - top));
    top += height + gap;
  }
}

}  // namespace

std::vector<QRectF> stackBands(const std::vector<Band>& bands, const QRectF& area, double gap) {
  const auto mostColumns =
      std::max<std::size_t>(1, static_cast<std::size_t>(area.width() / narrowestColumn));
  std::vector<std::span<const Band>> columns;
  for (std::span rest(bands); !rest.empty() && columns.size() < mostColumns;) {
    std::size_t count = 1;
    for (double used = rest[0].least; count < rest.size(); ++count) {
      used += gap + rest[count].least;
      if (used > area.height()) break;
    }
    columns.push_back(rest.first(count));
    rest = rest.subspan(count);
  }

  std::vector<QRectF> rects;
  const double pitch = (area.width() + 2 * gap) / static_cast<double>(columns.size());
  double left = area.left();
  for (const auto& column : columns) {
    fillColumn(column, {left, area.top(), pitch - 2 * gap, area.height()}, gap, rects);
    left += pitch;
  }
  return rects;
}

}  // namespace poolscope::ui
