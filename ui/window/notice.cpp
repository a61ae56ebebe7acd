#include "ui/window/notice.hpp"

#include <QBoxLayout>
#include <QShortcut>

#include "ui/look/widgets.hpp"

namespace poolscope::ui {

Notice::Notice() : text_(makeLabel({})) {
  setObjectName("notice");
  text_->setObjectName("noticeText");
  text_->setWordWrap(true);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  text_->setMinimumWidth(1);
  QPushButton* const dismiss = makeButton("dismiss", tr("Dismiss"), tr("Hide this message (Esc)"));
  auto* const row = new QHBoxLayout(this);
  row->setContentsMargins(12, 5, 6, 5);
  row->addWidget(text_, 1);
  row->addWidget(dismiss);
  connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
  connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, &QWidget::hide);
  hide();
}

void Notice::say(const QString& message) {
  constexpr qsizetype longest = 600;
  text_->setText(message.size() > longest ? message.left(longest) + "…" : message);
  show();
}

}  // namespace poolscope::ui
