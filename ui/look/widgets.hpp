#pragma once

#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

// The small parts that every panel is made of. A widget's object name is how tests find it.
namespace poolscope::ui {

enum class Tone : std::uint8_t { plain, quiet, strong };

/// Always shows its text as text, whatever markup is in it.
QLabel* makeLabel(const QString& text, Tone tone = Tone::plain, int pixelSize = 13);
QPushButton* makeButton(const char* name, const QString& text, const QString& tip);
QFrame* makeFrame(const char* style);

/// A combo box that cuts a long text short instead of widening its panel.
class Chooser final : public QComboBox {
 public:
  Chooser(const char* name, const QString& accessibleName);

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace poolscope::ui
