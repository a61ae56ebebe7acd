#pragma once

#include <QWidget>

#include "ui/look/theme.hpp"

namespace poolscope::ui {

class Draft;
class TextEditor;

/// The scenario as text, with its errors marked in place.
class TextTab final : public QWidget {
 public:
  TextTab(Draft& draft, const Theme& theme);

  void goToLine(int line);

 private:
  TextEditor* editor_;
};

}  // namespace poolscope::ui
