#pragma once

#include <QCoreApplication>
#include <QString>
#include <string_view>

#include "poolscope/scenario/quantities.hpp"

namespace poolscope::ui {

/// `tr` for code outside a QObject.
struct Text {
  Q_DECLARE_TR_FUNCTIONS(Text)
};

inline QString toQString(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QString countText(std::int64_t count) { return toQString(format_count(count)); }
inline QString durationText(Duration duration, int digits = 4) {
  return toQString(format_duration(duration, digits));
}

}  // namespace poolscope::ui
