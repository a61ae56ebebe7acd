#include "ui/look/widgets.hpp"

#include <QAbstractItemView>
#include <QStylePainter>
#include <array>

#include "ui/look/theme.hpp"

namespace poolscope::ui {

QLabel* makeLabel(const QString& text, Tone tone, int pixelSize) {
  auto* const label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setFont(uiFont(pixelSize, tone == Tone::strong));
  if (tone == Tone::quiet) label->setProperty("role", "quiet");
  return label;
}

QPushButton* makeButton(const char* name, const QString& text, const QString& tip) {
  auto* const button = new QPushButton(text);
  button->setObjectName(name);
  button->setToolTip(tip);
  button->setAccessibleName(text.isEmpty() ? tip : text);
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

QFrame* makeFrame(const char* style) {
  auto* const frame = new QFrame;
  frame->setObjectName(style);
  return frame;
}

QLabel* makeParagraph(const QString& text, Tone tone, int pixelSize) {
  QLabel* const label = makeLabel(text, tone, pixelSize);
  label->setWordWrap(true);
  label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
  label->setMinimumWidth(1);
  return label;
}

QPushButton* makeLink(const char* name, const QString& text, const QString& tip) {
  QPushButton* const link = makeButton(name, text, tip);
  link->setProperty("role", "link");
  link->setFont(uiFont(13, true));
  link->setCursor(Qt::PointingHandCursor);
  return link;
}

QScrollArea* makeScroller(const char* name, QWidget* content) {
  auto* const scroller = new QScrollArea;
  scroller->setObjectName(name);
  scroller->setProperty("role", "bare");
  scroller->setWidgetResizable(true);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setMinimumHeight(20);
  scroller->setWidget(content);
  return scroller;
}

QVBoxLayout* layOutAside(QFrame& frame) {
  frame.setObjectName("aside");
  frame.setFixedWidth(224);
  auto* const column = new QVBoxLayout(&frame);
  column->setContentsMargins(12, 8, 8, 6);
  column->setSpacing(5);
  return column;
}

void setRole(QWidget& widget, const char* role) {
  widget.setProperty("role", role);
  widget.style()->unpolish(&widget);
  widget.style()->polish(&widget);
}

Chooser::Chooser(const char* name, const QString& accessibleName) {
  setObjectName(name);
  setAccessibleName(accessibleName);
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(8);
  setFocusPolicy(Qt::TabFocus);
  view()->setMinimumWidth(260);
}

void Chooser::paintEvent(QPaintEvent* /*event*/) {
  QStylePainter painter(this);
  QStyleOptionComboBox option;
  initStyleOption(&option);
  painter.drawComplexControl(QStyle::CC_ComboBox, option);
  const QRect field = rect().adjusted(10, 0, -26, 0);
  painter.setPen(palette().color(QPalette::Text));
  painter.drawText(field, Qt::AlignVCenter,
                   fontMetrics().elidedText(currentText(), Qt::ElideRight, field.width()));

  const QPointF tip(width() - 15, height() / 2.0 + 2);
  const std::array chevron{tip + QPointF(-4, -4), tip, tip + QPointF(4, -4)};
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(palette().color(QPalette::Text), 1.4, Qt::SolidLine, Qt::RoundCap));
  painter.drawPolyline(chevron.data(), chevron.size());
}

}  // namespace poolscope::ui
