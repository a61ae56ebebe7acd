#include "ui/controls/pool_controls.hpp"

#include <QFormLayout>
#include <QStandardItemModel>

#include "poolscope/analysis/affected_pools.hpp"
#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {
namespace {

/// The choices are in the order of their enumeration, each with its word in a scenario.
Chooser* makeChooser(const char* name, const QString& title,
                     std::initializer_list<std::pair<QString, const char*>> choices) {
  auto* const chooser = new Chooser(name, title);
  for (const auto& [text, word] : choices) chooser->addItem(text, QString::fromLatin1(word));
  return chooser;
}

std::string chosenWord(const Chooser& chooser) {
  return quote_toml(chooser.currentData().toString().toStdString());
}

}  // namespace

PoolControls::PoolControls(Player& player)
    : player_(player),
      pools_(new Chooser("pool", tr("Pool"))),
      workers_(new Knob("workers", tr("Workers"), threadStops(256), 1,
                        [](double count) { return countText(std::llround(count)); })),
      steal_(makeChooser("steal", tr("Thief takes"),
                         {{tr("Oldest task"), "oldest"},
                          {tr("Older half"), "half"},
                          {tr("Newest task"), "newest"},
                          {tr("Nothing"), "off"}})),
      victim_(makeChooser("victim", tr("Victim"),
                          {{tr("At random"), "random"}, {tr("In turn"), "round-robin"}})),
      order_(makeChooser("order", tr("Owner takes"),
                         {{tr("Newest task"), "lifo"}, {tr("Oldest task"), "fifo"}})),
      shutdown_(makeButton("shutdown", tr("Shut down"),
                           tr("Refuse new work, and finish what has been accepted"))),
      stop_(
          makeButton("stop", tr("Stop now"),
                     tr("Refuse new work, cancel what is queued and interrupt what is blocked"))) {
  auto* const form = new QFormLayout(this);
  form->setContentsMargins(0, 0, 0, 0);
  form->setSpacing(6);
  form->addRow(pools_);
  form->addRow(workers_);
  for (Chooser* const chooser : {steal_, victim_, order_}) {
    form->addRow(makeLabel(chooser->accessibleName(), Tone::quiet), chooser);
    connect(chooser, &QComboBox::activated, this,
            [this] { player_.act(deedOf(setKeys(ruleSettings()))); });
  }
  auto* const buttons = new QHBoxLayout;
  form->addRow(buttons);
  for (const auto& [button, verb] : {std::pair{shutdown_, "shutdown"}, {stop_, "shutdown_now"}}) {
    buttons->addWidget(button);
    connect(button, &QPushButton::clicked, this,
            [this, verb = verb] { player_.act(deedOf(verbKey(verb, poolName()))); });
  }

  connect(workers_, &Knob::turned, this, [this](double count) {
    player_.act(deedOf(setKeys({setting("threads", std::to_string(std::lround(count)))})));
  });
  connect(pools_, &QComboBox::activated, this, [this] {
    parallelism_.forget();
    rules_.forget();
    follow();
    Q_EMIT poolChosen();
  });
  connect(&player, &Player::opened, this, &PoolControls::listPools);
  connect(&player, &Player::moved, this, &PoolControls::follow);
  listPools();
}

PoolId PoolControls::pool() const { return pool_at(pools_->currentIndex()); }

std::string PoolControls::poolName() const {
  return pools_->currentData().toString().toStdString();
}

Setting PoolControls::setting(std::string_view key, std::string value) const {
  return {"pool." + poolName() + "." + std::string(key), std::move(value)};
}

std::vector<Setting> PoolControls::ruleSettings() const {
  return {setting("steal", chosenWord(*steal_)), setting("victim", chosenWord(*victim_)),
          setting("order", chosenWord(*order_))};
}

std::vector<Setting> PoolControls::settings() const {
  std::vector<Setting> all = ruleSettings();
  all.push_back(setting("threads", std::to_string(std::lround(workers_->value()))));
  return all;
}

void PoolControls::listPools() {
  const Script script = player_.script();
  pools_->clear();
  for (const auto& pool : script.scenario()->initial.pools) {
    const QString name = toQString(pool->name);
    pools_->addItem(tr("%1 (fork/join)").arg(name), name);
  }
  static_cast<QStandardItemModel*>(steal_->model())
      ->item(static_cast<int>(StealPolicy::newest))
      ->setEnabled(script.engine() == Engine::sim);
  parallelism_.forget();
  rules_.forget();
}

void PoolControls::follow() {
  const TraceState& state = player_.playhead().state();
  if (pool_position(pool()) >= state.pools().size()) return;
  const PoolState& shown = state.pool(pool());
  if (shown.parallelism > 0 && parallelism_.isNews(shown.parallelism)) {
    workers_->display(shown.parallelism);
  }
  if (rules_.isNews(shown.rules)) {
    steal_->setCurrentIndex(static_cast<int>(shown.rules.steal));
    victim_->setCurrentIndex(static_cast<int>(shown.rules.victim));
    order_->setCurrentIndex(static_cast<int>(shown.rules.order));
  }
  const bool canEnd = poolName() != common_pool_name;
  shutdown_->setEnabled(canEnd && shown.phase < PoolPhase::shutting_down);
  stop_->setEnabled(canEnd && shown.phase < PoolPhase::stopping);
}

}  // namespace poolscope::ui
