#include "ui/controls/sidebar.hpp"

#include <QBoxLayout>
#include <cmath>

#include "poolscope/runtime/platform.hpp"
#include "ui/controls/pool_controls.hpp"
#include "ui/controls/workload_controls.hpp"
#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {

Sidebar::Sidebar(Player& player)
    : player_(player),
      pool_(new PoolControls(player)),
      workload_(new WorkloadControls(player, *pool_)),
      cores_(new Knob("cores", tr("Cores"), threadStops(256), 1,
                      [](double count) { return countText(std::llround(count)); })) {
  setObjectName("sidebar");
  setFixedWidth(252);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  auto* const content = new QWidget;
  auto* const column = new QVBoxLayout(content);
  column->setContentsMargins(14, 10, 14, 6);
  column->setSpacing(6);
  for (const auto& [title, section] : {std::pair<QString, QWidget*>{tr("Pool"), pool_},
                                       {tr("Workload"), workload_},
                                       {tr("Machine"), cores_}}) {
    if (section != pool_) {
      QFrame* const rule = makeFrame("rule");
      rule->setFixedHeight(1);
      column->addSpacing(2);
      column->addWidget(rule);
    }
    column->addWidget(makeLabel(title, Tone::strong, 14));
    column->addWidget(section);
  }
  column->addStretch();
  setWidget(content);

  connect(cores_, &Knob::turned, this, [this] { player_.act(deedOf(setKeys({coresSetting()}))); });
  connect(&player, &Player::opened, this, [this] { shownCores_.forget(); });
  connect(&player, &Player::moved, this, &Sidebar::follow);
}

Setting Sidebar::coresSetting() const {
  return {"machine.cores", std::to_string(std::lround(cores_->value()))};
}

std::vector<Setting> Sidebar::settings() const {
  std::vector<Setting> all = pool_->settings();
  if (cores_->isEnabled()) all.push_back(coresSetting());
  return all;
}

void Sidebar::follow() {
  const bool isVirtual = player_.script().engine() == Engine::sim;
  const int cores = isVirtual ? player_.playhead().state().cores() : platform::available_cores();
  if (cores == 0 || !shownCores_.isNews(cores)) return;
  cores_->display(cores);
  cores_->setEnabled(isVirtual);
  cores_->setToolTip(isVirtual ? tr("Workers beyond this many take turns, in time slices")
                               : tr("Real threads run on this computer's own cores"));
}

}  // namespace poolscope::ui
