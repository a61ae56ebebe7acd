#include "ui/findings/trial_tab.hpp"

#include <QGridLayout>
#include <QScrollArea>

#include "poolscope/analysis/analysis.hpp"
#include "ui/editing/draft.hpp"
#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {
namespace {

/// Two tables side by side, since the panel is wide and low.
QWidget* makeTables(const std::vector<Comparison>& rows) {
  constexpr int columnsEach = 5;
  auto* const tables = new QWidget;
  auto* const grid = new QGridLayout(tables);
  grid->setContentsMargins(14, 6, 10, 4);
  grid->setHorizontalSpacing(12);
  grid->setVerticalSpacing(3);
  const int count = static_cast<int>(rows.size());
  const int height = (count + 1) / 2;
  for (int i = 0; i < count; ++i) {
    const auto& [name, before, after, change] = rows[i];
    const int line = 1 + i % height;
    const int left = columnsEach * (i / height);
    if (line == 1) {
      grid->addWidget(makeLabel(TrialTab::tr("Before"), Tone::quiet, 12), 0, left + 1,
                      Qt::AlignRight);
      grid->addWidget(makeLabel(TrialTab::tr("After"), Tone::quiet, 12), 0, left + 2,
                      Qt::AlignRight);
      grid->setColumnStretch(left + columnsEach - 1, 1);
    }
    QLabel* const title = makeLabel({});
    title->setText(title->fontMetrics().elidedText(name, Qt::ElideRight, 170));
    QLabel* const result = makeLabel(after, Tone::strong);
    result->setObjectName(name);
    grid->addWidget(title, line, left);
    grid->addWidget(makeLabel(before), line, left + 1, Qt::AlignRight);
    grid->addWidget(result, line, left + 2, Qt::AlignRight);
    if (change == Comparison::Change::none) continue;
    const bool isBetter = change == Comparison::Change::better;
    QLabel* const verdict =
        makeLabel(isBetter ? TrialTab::tr("better") : TrialTab::tr("worse"), Tone::plain, 12);
    for (QLabel* const label : {result, verdict}) setRole(*label, isBetter ? "good" : "wrong");
    grid->addWidget(verdict, line, left + 3);
  }
  grid->setRowStretch(height + 1, 1);
  return tables;
}

}  // namespace

TrialTab::TrialTab(Draft& draft, const Player& player)
    : draft_(draft),
      player_(player),
      title_(makeParagraph({}, Tone::strong)),
      state_(makeParagraph({}, Tone::quiet)),
      cancel_(makeButton("cancelTrial", tr("Cancel"), tr("Stop working out the figures"))),
      undo_(makeButton("undoFix", tr("Undo the fix"), tr("Go back to the scenario as it was"))),
      figures_(makeScroller("figures", new QWidget)) {
  setObjectName("trialTab");
  state_->setObjectName("trialState");
  auto* const words = new QWidget;
  auto* const lines = new QVBoxLayout(words);
  lines->setContentsMargins(0, 0, 0, 0);
  lines->addWidget(title_);
  lines->addWidget(state_, 1);
  auto* const buttons = new QHBoxLayout;
  buttons->addWidget(undo_);
  buttons->addWidget(cancel_);
  auto* const row = new QHBoxLayout(this);
  row->setContentsMargins(2, 1, 2, 2);
  row->setSpacing(0);
  row->addWidget(figures_, 1);
  auto* const side = new QFrame;
  row->addWidget(side);
  QVBoxLayout* const aside = layOutAside(*side);
  aside->addWidget(makeScroller("trialWords", words), 1);
  aside->addLayout(buttons);

  connect(cancel_, &QPushButton::clicked, this, [this] {
    runs_.cancel();
    finish(tr("The comparison was cancelled."), {});
  });
  connect(undo_, &QPushButton::clicked, &draft, &Draft::undo);
  // After any other change, undoing would undo that one.
  connect(&draft, &Draft::changed, undo_, [this] { undo_->setEnabled(false); });
}

void TrialTab::tryFix(const Fix& fix) {
  const Document before = player_.script().document();
  if (!draft_.restartWith(making(fix.edits))) return;
  const Document after = player_.script().document();
  title_->setText(toQString(fix.label));
  finish(tr("Running it before and after…"), {});
  cancel_->show();
  undo_->setEnabled(true);
  runs_.start([=, this](const std::stop_token& stop) -> std::function<void()> {
    const auto reportOf = [&](const Document& document) {
      return run_for_report(std::make_shared<const Scenario>(document.read(Engine::sim)),
                            [&] { return stop.stop_requested(); });
    };
    try {
      return [this, old = reportOf(before), fixed = reportOf(after)] {
        finish(tr("Two whole runs on the virtual clock."), compare(old, fixed));
      };
    } catch (const std::exception& error) {
      return [this, cause = toQString(error.what())] { finish(cause, {}); };
    }
  });
  Q_EMIT started();
}

void TrialTab::finish(const QString& message, const std::vector<Comparison>& rows) {
  state_->setText(message);
  cancel_->hide();
  figures_->setWidget(makeTables(rows));
}

}  // namespace poolscope::ui
