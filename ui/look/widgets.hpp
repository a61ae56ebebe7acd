#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

// The small parts that every panel is made of. A widget's object name is how tests find it.
namespace poolscope::ui {

enum class Tone : std::uint8_t { plain, quiet, strong };

/// Always shows its text as text, whatever markup is in it.
QLabel* makeLabel(const QString& text, Tone tone = Tone::plain, int pixelSize = 13);
QPushButton* makeButton(const char* name, const QString& text, const QString& tip);
QFrame* makeFrame(const char* style);
/// A label that wraps, and never widens what it is in.
QLabel* makeParagraph(const QString& text, Tone tone = Tone::plain, int pixelSize = 13);
/// A button that looks like a link.
QPushButton* makeLink(const char* name, const QString& text, const QString& tip);
/// Scrolls its content up and down only.
QScrollArea* makeScroller(const char* name, QWidget* content);
/// Makes a frame the narrow column at the right of a tab, and returns its layout.
QVBoxLayout* layOutAside(QFrame& frame);
/// Changes which of the style sheet's roles a widget has.
void setRole(QWidget& widget, const char* role);

/// A combo box that cuts a long text short instead of widening its panel.
class Chooser final : public QComboBox {
 public:
  Chooser(const char* name, const QString& accessibleName);

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace poolscope::ui
