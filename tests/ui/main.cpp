#include <gtest/gtest.h>

#include <QApplication>

#include "ui/look/theme.hpp"

int main(int argc, char** argv) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  // That platform warns of every window feature that it lacks.
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  ::testing::InitGoogleTest(&argc, argv);
  QApplication application(argc, argv);
  poolscope::ui::applyTheme(application, {});
  return RUN_ALL_TESTS();
}
