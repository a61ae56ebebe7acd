#include "ui/window/main_window.hpp"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QShortcut>
#include <QSplitter>

#include "ui/charts/chart_column.hpp"
#include "ui/charts/latency_panel.hpp"
#include "ui/controls/pool_controls.hpp"
#include "ui/controls/sidebar.hpp"
#include "ui/controls/workload_controls.hpp"
#include "ui/editing/text_tab.hpp"
#include "ui/findings/findings_list.hpp"
#include "ui/findings/trial_tab.hpp"
#include "ui/forms/form_tab.hpp"
#include "ui/look/widgets.hpp"
#include "ui/stage/stage_view.hpp"
#include "ui/stage/still.hpp"
#include "ui/tiles/tile_row.hpp"
#include "ui/transport/scrubber.hpp"
#include "ui/window/bottom_panel.hpp"
#include "ui/window/file_menu.hpp"
#include "ui/window/notice.hpp"
#include "ui/window/top_bar.hpp"

namespace poolscope::ui {
namespace {

/// Empty unless one file of this computer's is dragged.
QString draggedFile(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow(const Document& scenario, Theme theme, const QString& file)
    : theme_(theme),
      player_(Script(scenario, Engine::sim, workloadJobs())),
      draft_(player_),
      file_(draft_, file, *this),
      sidebar_(new Sidebar(player_, draft_)),
      stage_(new StageView(player_, theme_)),
      notice_(new Notice) {
  auto* const menu = new FileMenu(file_, draft_, *this);
  auto* const bar = new TopBar(player_, theme_, *menu);
  auto* const tiles = new TileRow(player_);
  auto* const charts = new ChartColumn(player_, theme_);
  charts->setMinimumWidth(270);

  QFrame* const stageCard = makeFrame("card");
  auto* const stageColumn = new QVBoxLayout(stageCard);
  stageColumn->setContentsMargins(3, 3, 3, 3);
  stageColumn->setSpacing(0);
  stageColumn->addWidget(stage_, 1);
  stageColumn->addWidget(new Scrubber(player_));
  auto* const above = new QWidget;
  auto* const views = new QHBoxLayout(above);
  views->setContentsMargins(0, 0, 0, 0);
  views->setSpacing(10);
  views->addWidget(stageCard, 15);
  views->addWidget(charts, 5);
  auto* const splitter = new QSplitter(Qt::Vertical);
  splitter->setHandleWidth(8);
  splitter->addWidget(above);
  splitter->addWidget(makePanel());
  splitter->setStretchFactor(0, 1);
  splitter->setCollapsible(1, false);
  auto* const centre = new QVBoxLayout;
  centre->setContentsMargins(12, 10, 12, 8);
  centre->setSpacing(10);
  centre->addWidget(notice_);
  centre->addWidget(tiles);
  centre->addWidget(splitter, 1);
  auto* const body = new QHBoxLayout;
  body->addWidget(sidebar_);
  body->addLayout(centre, 1);
  auto* const whole = new QVBoxLayout(this);
  whole->setContentsMargins(0, 0, 0, 0);
  whole->setSpacing(0);
  whole->addWidget(bar);
  whole->addLayout(body, 1);
  setAcceptDrops(true);
  setFocus();

  const auto refresh = [this, tiles, charts] {
    tiles->refresh(sidebar_->pool().pool());
    charts->refresh(sidebar_->pool().pool());
  };
  connect(&player_, &Player::moved, this, refresh);
  connect(&sidebar_->pool(), &PoolControls::poolChosen, this, refresh);
  connect(&player_, &Player::problem, notice_, &Notice::say);
  connect(&player_, &Player::opened, notice_, &QWidget::hide);
  connect(&draft_, &Draft::problem, notice_, &Notice::say);
  connect(&file_, &ScenarioFile::problem, notice_, &Notice::say);
  connect(bar, &TopBar::exampleChosen, &file_, &ScenarioFile::openExample);
  connect(bar, &TopBar::openRequested, &file_, &ScenarioFile::askToOpen);
  connect(bar, &TopBar::engineChosen, &draft_, &Draft::switchEngine);
  connect(menu, &FileMenu::pictureRequested, this, &MainWindow::askToSaveStage);
  connect(new QShortcut(Qt::CTRL | Qt::Key_Return, this), &QShortcut::activated, this,
          [this] { sidebar_->workload().submit(); });
}

/// The widgets refer to the members, so they go first.
MainWindow::~MainWindow() {
  if (QWidget* const focused = focusWidget()) focused->clearFocus();
  while (auto* const child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) delete child;
}

QWidget* MainWindow::makePanel() {
  auto* const panel = new BottomPanel;
  auto* const forms = new FormTab(draft_);
  auto* const text = new TextTab(draft_, theme_);
  auto* const trial = new TrialTab(draft_, player_);
  panel->addTab(tr("Latency"), new LatencyPanel(player_, theme_));
  panel->addTab(tr("Forms"), forms);
  panel->addTab(tr("Scenario"), text);
  panel->addHiddenTab(tr("Before and after"), trial);

  const auto showLine = [panel, text](int line) {
    panel->reveal(text);
    text->goToLine(line);
  };
  connect(forms, &FormTab::lineWanted, text, showLine);
  connect(forms, &FormTab::message, notice_, &Notice::say);
  connect(&file_, &ScenarioFile::openedWithError, text, showLine);
  connect(&sidebar_->findings(), &FindingsList::fixChosen, trial, &TrialTab::tryFix);
  connect(trial, &TrialTab::started, panel, [panel, trial] { panel->reveal(trial); });
  return panel;
}

void MainWindow::openFile(const QString& file) { file_.open(file); }

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(file_.mayDiscard()); }

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->setAccepted(!draggedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  // Opening may ask a question, and the program that the file came from waits until this returns.
  QMetaObject::invokeMethod(
      this, [this, file = draggedFile(*event)] { openFile(file); }, Qt::QueuedConnection);
}

void MainWindow::saveStage(const QString& file) {
  if (const auto problem = savePng(stage_->image(), file)) notice_->say(*problem);
}

void MainWindow::askToSaveStage() {
  // The picture is of the moment that the user was looking at.
  const bool wasPlaying = player_.isPlaying();
  player_.setPlaying(false);
  QFileDialog dialog(this, tr("Save the stage"), "stage.png", tr("PNG pictures (*.png)"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("png");
  if (dialog.exec() == QDialog::Accepted) saveStage(dialog.selectedFiles().front());
  player_.setPlaying(wasPlaying);
}

}  // namespace poolscope::ui
