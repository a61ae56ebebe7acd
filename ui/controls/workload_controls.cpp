#include "ui/controls/workload_controls.hpp"

#include <fmt/format.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <algorithm>

#include "poolscope/scenario/limits.hpp"
#include "ui/controls/pool_controls.hpp"
#include "ui/look/text.hpp"
#include "ui/look/theme.hpp"
#include "ui/look/widgets.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {
namespace {

QVBoxLayout* makeColumn(QWidget* parent) {
  auto* const column = new QVBoxLayout(parent);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(5);
  return column;
}

QString asRate(double rate) {
  return Text::tr("%1/s").arg(rate < 1 ? QString::number(rate) : countText(std::llround(rate)));
}

}  // namespace

WorkloadControls::WorkloadControls(Player& player, const PoolControls& pool)
    : player_(player),
      pool_(pool),
      kinds_(new Chooser("workload", tr("Workload"))),
      keepSubmitting_(new QCheckBox(tr("Keep submitting"))),
      rate_(new Knob("rate", tr("Rate"), roundStops(0.1, 1e6), 2, asRate)) {
  QVBoxLayout* const column = makeColumn(this);
  column->addWidget(kinds_);
  const auto restream = [this] {
    if (keepSubmitting_->isChecked()) updateStream();
  };
  for (const Workload& workload : workloads()) {
    Page& page = pages_.emplace_back(Page{new QWidget, {}});
    QVBoxLayout* const knobs = makeColumn(page.widget);
    for (const auto& [name, title, stops, initial, format] : workload.parameters) {
      knobs->addWidget(page.knobs.emplace_back(new Knob(name, title, stops, initial, format)));
      connect(page.knobs.back(), &Knob::turned, this, restream);
    }
    column->addWidget(page.widget);
  }

  QPushButton* const submitButton =
      makeButton("submit", tr("Submit"), tr("Add this work to the running pool (Ctrl+Enter)"));
  submitButton->setProperty("role", "primary");
  submitButton->setFont(uiFont(13, true));
  keepSubmitting_->setObjectName("keepSubmitting");
  keepSubmitting_->setFocusPolicy(Qt::TabFocus);
  auto* const buttons = new QHBoxLayout;
  buttons->setSpacing(10);
  buttons->addWidget(submitButton, 1);
  buttons->addWidget(keepSubmitting_);
  column->addLayout(buttons);
  column->addWidget(rate_);

  connect(submitButton, &QPushButton::clicked, this, &WorkloadControls::submit);
  connect(keepSubmitting_, &QCheckBox::clicked, this, &WorkloadControls::updateStream);
  connect(keepSubmitting_, &QCheckBox::toggled, this, &WorkloadControls::showPage);
  connect(rate_, &Knob::turned, this, restream);
  connect(&pool, &PoolControls::poolChosen, this, restream);
  connect(kinds_, &QComboBox::activated, this, [this, restream] {
    restream();
    showPage();
  });
  connect(&player, &Player::opened, this, &WorkloadControls::listJobs);
  connect(&player, &Player::moved, this, &WorkloadControls::follow);
  listJobs();
}

void WorkloadControls::listJobs() {
  const Script script = player_.script();
  const Settings& initial = script.scenario()->initial;
  const QString chosen = kinds_->currentText();
  kinds_->clear();
  for (const Workload& workload : workloads()) kinds_->addItem(workload.title);
  jobNames_ = script.spareJobs();
  for (const auto& job : initial.jobs) {
    if (std::ranges::count(script.spareJobs(), job->name) > 0) continue;
    kinds_->addItem(tr("The scenario's “%1”").arg(toQString(job->name)));
    jobNames_.push_back(job->name);
  }
  kinds_->setMaxVisibleItems(20);
  kinds_->setCurrentText(chosen);
  // Someone who opens a service wants more of its own requests, rather than a range to split.
  const bool isAnother = std::exchange(source_, script.document().source()) != source_;
  if (isAnother && initial.pools.front()->kind != "fork-join") {
    kinds_->setCurrentIndex(std::min(static_cast<int>(workloads().size()), kinds_->count() - 1));
  }
  streaming_.forget();
  asked_.reset();
  showPage();
}

std::vector<std::optional<Instant>> WorkloadControls::streamStarts() const {
  std::vector<std::optional<Instant>> starts(workloads().size());
  for (const auto& job : player_.script().settingsAt(player_.actingTime()).jobs) {
    if (job->arrivals.empty()) continue;
    const std::size_t workload = std::ranges::find(jobNames_, job->name) - jobNames_.begin();
    if (workload < starts.size()) starts[workload] = job->arrivals.front().start;
  }
  return starts;
}

std::optional<std::size_t> WorkloadControls::chosenWorkload() const {
  const auto index = static_cast<std::size_t>(kinds_->currentIndex());
  return index < workloads().size() ? std::optional(index) : std::nullopt;
}

void WorkloadControls::showPage() {
  for (std::size_t i = 0; i < pages_.size(); ++i)
    pages_[i].widget->setVisible(chosenWorkload() == i);
  keepSubmitting_->setEnabled(chosenWorkload().has_value());
  rate_->setVisible(keepSubmitting_->isChecked());
}

Workload::Shape WorkloadControls::shapeOf(std::size_t workload) const {
  std::vector<double> values;
  for (const Knob* const knob : pages_[workload].knobs) values.push_back(knob->value());
  return workloads()[workload].shape(values);
}

std::vector<Setting> WorkloadControls::jobSettings(std::size_t workload) const {
  const std::string job = "job." + jobNames_[workload];
  return {{job + ".pool", quote_toml(pool_.poolName())}, {job + ".steps", shapeOf(workload).steps}};
}

void WorkloadControls::submit() {
  std::string keys = verbKey("submit", jobNames_[kinds_->currentIndex()]);
  if (const auto workload = chosenWorkload()) {
    keys += fmt::format(", count = {}, {}", shapeOf(*workload).requests,
                        setKeys(jobSettings(*workload)));
  }
  player_.act(deedOf(keys));
}

void WorkloadControls::updateStream() {
  const std::size_t none = workloads().size();
  const std::size_t streamed =
      keepSubmitting_->isChecked() ? chosenWorkload().value_or(none) : none;
  const std::vector<std::optional<Instant>> starts = streamStarts();
  std::vector<Setting> settings;
  for (std::size_t i = 0; i < workloads().size(); ++i) {
    if (streamed != i && (starts[i] || asked_ == i))
      settings.push_back({"job." + jobNames_[i] + ".arrive", "[]"});
  }
  asked_ = streamed;
  if (streamed == none) {
    if (!settings.empty()) player_.act(deedOf(setKeys(settings)));
    return;
  }

  // It stops before the run reaches its limit on tasks, or a backlog fills the memory.
  constexpr double mostRequests = 5e6;
  const double count =
      std::min(mostRequests, limits::tasks / 2.0 / (1 + shapeOf(streamed).tasksEach));
  const std::string period = tomlDuration(from_nanoseconds(1e9 / rate_->value()));
  std::ranges::copy(jobSettings(streamed), std::back_inserter(settings));
  const std::string path = "job." + jobNames_[streamed] + ".arrive";

  // A stream that is already flowing keeps its rhythm, instead of starting again at every change.
  const std::optional<Instant> start = starts[streamed];
  player_.act([=](Instant at) {
    std::vector<Setting> all = settings;
    all.push_back({path, fmt::format("{{ at = {}, every = {}, count = {:.0f} }}",
                                     tomlDuration(start.value_or(at).time_since_epoch()), period,
                                     std::floor(count))});
    return setKeys(all);
  });
}

void WorkloadControls::follow() {
  const bool flowing =
      std::ranges::any_of(streamStarts(), [](const auto& start) { return start.has_value(); });
  if (streaming_.isNews(flowing)) keepSubmitting_->setChecked(flowing);
}

}  // namespace poolscope::ui
