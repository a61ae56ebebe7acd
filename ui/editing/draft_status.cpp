#include "ui/editing/draft_status.hpp"

#include <QBoxLayout>
#include <QScrollArea>

#include "ui/editing/draft.hpp"
#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"

namespace poolscope::ui {

DraftStatus::DraftStatus(Draft& draft)
    : draft_(draft),
      title_(makeLabel({}, Tone::strong)),
      detail_(makeParagraph({}, Tone::quiet)),
      goToLine_(makeLink("goToLine", {}, tr("Show the error in the text"))) {
  title_->setObjectName("status");
  detail_->setObjectName("statusDetail");
  QPushButton* const apply =
      makeButton("apply", tr("Apply"), tr("Start the run again on this text (Ctrl+R)"));
  QPushButton* const undo = makeButton("undo", tr("Undo"), tr("Undo the last change (Ctrl+Z)"));
  QPushButton* const redo = makeButton("redo", tr("Redo"), tr("Redo it (Ctrl+Shift+Z)"));
  apply->setProperty("role", "primary");

  auto* const heading = new QHBoxLayout;
  heading->addWidget(title_, 1);
  heading->addWidget(goToLine_);
  auto* const buttons = new QHBoxLayout;
  for (QPushButton* const button : {apply, undo, redo}) buttons->addWidget(button);
  QVBoxLayout* const column = layOutAside(*this);
  column->addLayout(heading);
  column->addWidget(makeScroller("statusScroller", detail_), 1);
  column->addLayout(buttons);

  pause_.setSingleShot(true);
  pause_.setInterval(250);
  const auto follow = [=, this] {
    apply->setEnabled(!draft_.isApplied());
    undo->setEnabled(draft_.canUndo());
    redo->setEnabled(draft_.canRedo());
    if (!isVisible()) return;
    if (draft_.isApplied()) {
      check();
    } else {
      pause_.start();
    }
  };
  connect(&draft, &Draft::changed, this, follow);
  connect(&pause_, &QTimer::timeout, this, &DraftStatus::check);
  connect(apply, &QPushButton::clicked, &draft, &Draft::apply);
  connect(undo, &QPushButton::clicked, &draft, &Draft::undo);
  connect(redo, &QPushButton::clicked, &draft, &Draft::redo);
  connect(goToLine_, &QPushButton::clicked, this, [this] { Q_EMIT lineWanted(errorLine_); });
  follow();
}

void DraftStatus::showEvent(QShowEvent* /*event*/) { check(); }

void DraftStatus::check() {
  const auto reading = draft_.reading();
  errorLine_ = reading->error ? reading->error->line() : 0;
  if (reading->error) {
    const QString message = toQString(reading->error->what());
    const qsizetype place = toQString(draft_.source()).size();
    title_->setText(tr("Cannot run this"));
    detail_->setText(message.mid(message.indexOf(": ", place) + 2, 600));
  } else if (draft_.isApplied()) {
    title_->setText(tr("This is what runs"));
    detail_->setText(tr("What you do to the run by hand is added as actions."));
  } else {
    title_->setText(tr("Ready to apply"));
    detail_->setText(tr("The run goes on as it was until you apply this."));
  }
  setRole(*title_, reading->error ? "wrong" : "");
  goToLine_->setText(tr("Line %1").arg(errorLine_));
  goToLine_->setVisible(errorLine_ > 0);
  Q_EMIT checked(errorLine_);
}

}  // namespace poolscope::ui
