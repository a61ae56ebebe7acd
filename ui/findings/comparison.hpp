#pragma once

#include <QString>
#include <vector>

#include "poolscope/analysis/report.hpp"

namespace poolscope::ui {

/// One figure of two runs.
struct Comparison {
  enum class Change : std::uint8_t { none, better, worse };

  QString name;
  QString before;
  QString after;
  Change change = Change::none;
};

/// The figures that a fix is judged by.
std::vector<Comparison> compare(const Report& before, const Report& after);

}  // namespace poolscope::ui
