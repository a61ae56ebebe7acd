#pragma once

#include <QString>

#include "ui/stage/stage_input.hpp"

namespace poolscope::ui {

struct Sentence {
  /// What just happened.
  QString what;
  QString why;
};

Sentence narrate(const StageInput& input);

}  // namespace poolscope::ui
