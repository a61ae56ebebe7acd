#include "ui/window/main_window.hpp"

#include <QBoxLayout>
#include <QFileDialog>
#include <QShortcut>

#include "ui/charts/chart_column.hpp"
#include "ui/controls/pool_controls.hpp"
#include "ui/controls/sidebar.hpp"
#include "ui/controls/workload_controls.hpp"
#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"
#include "ui/stage/stage_view.hpp"
#include "ui/stage/still.hpp"
#include "ui/tiles/tile_row.hpp"
#include "ui/transport/scrubber.hpp"
#include "ui/window/notice.hpp"
#include "ui/window/top_bar.hpp"

namespace poolscope::ui {

MainWindow::MainWindow(Document scenario, Theme theme)
    : theme_(theme),
      player_(Script(withWorkloadJobs(std::move(scenario)), Engine::sim)),
      sidebar_(new Sidebar(player_)),
      stage_(new StageView(player_, theme_)),
      notice_(new Notice) {
  auto* const bar = new TopBar(player_, theme_);
  auto* const tiles = new TileRow(player_);
  auto* const charts = new ChartColumn(player_, theme_);
  charts->setMinimumWidth(270);

  QFrame* const stageCard = makeFrame("card");
  auto* const stageColumn = new QVBoxLayout(stageCard);
  stageColumn->setContentsMargins(3, 3, 3, 3);
  stageColumn->setSpacing(0);
  stageColumn->addWidget(stage_, 1);
  stageColumn->addWidget(new Scrubber(player_));
  auto* const views = new QHBoxLayout;
  views->addWidget(stageCard, 15);
  views->addWidget(charts, 5);
  auto* const centre = new QVBoxLayout;
  centre->setContentsMargins(12, 12, 12, 12);
  centre->setSpacing(10);
  centre->addWidget(notice_);
  centre->addWidget(tiles);
  centre->addLayout(views, 1);
  auto* const body = new QHBoxLayout;
  body->addWidget(sidebar_);
  body->addLayout(centre, 1);
  auto* const whole = new QVBoxLayout(this);
  whole->setContentsMargins(0, 0, 0, 0);
  whole->setSpacing(0);
  whole->addWidget(bar);
  whole->addLayout(body, 1);
  setWindowTitle(bar->windowTitle());
  setFocus();

  const auto refresh = [this, tiles, charts] {
    tiles->refresh(sidebar_->pool().pool());
    charts->refresh(sidebar_->pool().pool());
  };
  connect(&player_, &Player::moved, this, refresh);
  connect(&sidebar_->pool(), &PoolControls::poolChosen, this, refresh);
  connect(&player_, &Player::problem, notice_, &Notice::say);
  connect(&player_, &Player::opened, notice_, &QWidget::hide);
  connect(bar, &TopBar::exampleChosen, this, [this](const Document& example) {
    tryOpen([&] { return Script(withWorkloadJobs(example), player_.script().engine()); });
  });
  connect(bar, &TopBar::engineChosen, this, &MainWindow::switchEngine);
  connect(bar, &TopBar::openRequested, this, &MainWindow::askToOpen);
  connect(bar, &TopBar::saveRequested, this, &MainWindow::askToSave);

  const auto onKey = [this](const QKeySequence& key, const auto& act) {
    connect(new QShortcut(key, this), &QShortcut::activated, this, act);
  };
  onKey(QKeySequence::Open, &MainWindow::askToOpen);
  onKey(Qt::CTRL | Qt::Key_E, &MainWindow::askToSave);
  onKey(Qt::CTRL | Qt::Key_Return, [this] { sidebar_->workload().submit(); });
  onKey(Qt::CTRL | Qt::Key_Q, &QWidget::close);
}

void MainWindow::tryOpen(const std::function<Script()>& make) {
  try {
    player_.open(make());
  } catch (const ScenarioError& error) {
    notice_->say(toQString(error.what()));
  }
}

void MainWindow::openFile(const QString& file) {
  tryOpen([&] {
    return Script(withWorkloadJobs(Document::load(file.toStdString())), player_.script().engine());
  });
}

/// The scenario starts again on the other engine, with the settings that the controls show.
void MainWindow::switchEngine(Engine engine) {
  tryOpen([&] {
    Document document = player_.script().document();
    for (const auto& [path, value] : sidebar_->settings()) document.set(path, value);
    return Script(std::move(document), engine);
  });
}

void MainWindow::saveStage(const QString& file) {
  if (const auto problem = savePng(stage_->image(), file)) notice_->say(*problem);
}

void MainWindow::askToOpen() {
  const QString file = QFileDialog::getOpenFileName(this, tr("Open a scenario"), {},
                                                    tr("Scenarios (*.toml);;All files (*)"));
  if (!file.isEmpty()) openFile(file);
}

void MainWindow::askToSave() {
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
