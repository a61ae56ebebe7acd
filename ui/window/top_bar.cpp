#include "ui/window/top_bar.hpp"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QFileInfo>

#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"
#include "ui/playback/player.hpp"
#include "ui/transport/transport.hpp"
#include "ui/window/examples.hpp"

namespace poolscope::ui {
namespace {

QString titleOf(const Scenario& scenario) {
  if (!scenario.name.empty()) return toQString(scenario.name);
  return QFileInfo(toQString(*scenario.source.source)).fileName();
}

}  // namespace

TopBar::TopBar(Player& player, const Theme& theme, QMenu& fileMenu)
    : player_(player),
      examples_(examples()),
      scenarios_(new Chooser("scenario", tr("Scenario"))),
      engines_(new QButtonGroup(this)) {
  setObjectName("bar");
  scenarios_->setFixedWidth(224);
  scenarios_->setMaxVisibleItems(20);
  QPushButton* const file = makeButton("file", tr("File"), tr("Open, save, undo and redo"));
  file->setMenu(&fileMenu);
  auto* const transport = new Transport(player, theme);
  transport->setMaximumWidth(780);
  auto* const row = new QHBoxLayout(this);
  row->setContentsMargins(14, 9, 12, 9);
  row->setSpacing(10);
  row->addWidget(file);
  row->addWidget(scenarios_);
  row->addSpacing(16);
  row->addWidget(transport, 4);
  row->addStretch(1);
  row->addWidget(makeEngineSwitch());

  connect(scenarios_, &QComboBox::activated, this, [this](int index) {
    if (index < std::ssize(examples_)) Q_EMIT exampleChosen(examples_[index]);
    if (index == std::ssize(examples_)) Q_EMIT openRequested();
    showScript();
  });
  connect(&player, &Player::opened, this, &TopBar::showScript);
  showScript();
}

QWidget* TopBar::makeEngineSwitch() {
  QFrame* const frame = makeFrame("switch");
  auto* const row = new QHBoxLayout(frame);
  row->setContentsMargins(2, 2, 2, 2);
  row->setSpacing(0);
  const auto add = [&](Engine engine, QPushButton* button) {
    button->setCheckable(true);
    engines_->addButton(button, static_cast<int>(engine));
    row->addWidget(button);
  };
  add(Engine::sim,
      makeButton("virtualClock", tr("Virtual clock"),
                 tr("Simulated cores: any number of them, and the same run every time")));
  add(Engine::live, makeButton("realThreads", tr("Real threads"),
                               tr("The same scheduler on this computer's own threads")));
  connect(engines_, &QButtonGroup::idClicked, this, [this](int id) {
    if (Engine(id) != player_.script().engine()) Q_EMIT engineChosen(Engine(id));
    showScript();
  });
  return frame;
}

void TopBar::showScript() {
  const Script script = player_.script();
  engines_->button(static_cast<int>(script.engine()))->setChecked(true);
  const QString title = titleOf(*script.scenario());

  scenarios_->clear();
  for (const Document& example : examples_) scenarios_->addItem(titleOf(example.read(Engine::sim)));
  scenarios_->addItem(tr("Open a file…"));
  if (scenarios_->findText(title) < 0) scenarios_->addItem(title);
  scenarios_->setCurrentText(title);
}

}  // namespace poolscope::ui
