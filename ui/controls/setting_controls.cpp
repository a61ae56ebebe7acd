#include "ui/controls/setting_controls.hpp"

#include <fmt/format.h>

#include <QFormLayout>
#include <algorithm>

#include "poolscope/scenario/editing/assignments.hpp"
#include "poolscope/scenario/reader/paths.hpp"
#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {

std::string tomlNumber(double value) {
  return value >= unbounded ? R"("unbounded")" : fmt::format("{:.10g}", value);
}

double numberOf(const std::string& text) {
  bool isNumber = false;
  const double number = toQString(text).toDouble(&isNumber);
  return isNumber ? number : unbounded;
}

SettingControls::SettingControls(Player& player) : player_(player), form_(new QFormLayout(this)) {
  form_->setContentsMargins(0, 0, 0, 0);
  form_->setSpacing(5);
  connect(&player, &Player::moved, this, &SettingControls::follow);
  // A change that was refused must not stay on show.
  connect(&player, &Player::problem, this, [this] {
    for (Binding& binding : bindings_) binding.shown.forget();
    follow();
  });
}

void SettingControls::clear() {
  bindings_.clear();
  while (form_->rowCount() > 0) form_->removeRow(0);
}

void SettingControls::addKnob(const char* name, const QString& title, const std::string& path,
                              Stops stops, const Knob::Format& format, Fallback fallback,
                              const Companions& companions) {
  auto* const knob = new Knob(name, title, std::move(stops), 1, format);
  form_->addRow(knob);
  connect(knob, &Knob::turned, this, [=, this](double value) {
    std::vector<Setting> settings{{path, tomlNumber(value)}};
    if (companions) std::ranges::copy(companions(value), std::back_inserter(settings));
    player_.act(deedOf(setKeys(settings)));
  });
  bindings_.push_back({path, std::move(fallback),
                       [knob](const std::string& value) { knob->display(numberOf(value)); }});
  follow();
}

void SettingControls::addChooser(Chooser* chooser, const std::string& path, Fallback fallback) {
  form_->addRow(makeLabel(chooser->accessibleName(), Tone::quiet), chooser);
  connect(chooser, &QComboBox::activated, this, [=, this] {
    const std::string word = chooser->currentData().toString().toStdString();
    player_.act(deedOf(setKeys({{path, quote_toml(word)}})));
  });
  bindings_.push_back({path, std::move(fallback), [chooser](const std::string& value) {
                         for (int item = 0; item < chooser->count(); ++item) {
                           const std::string word =
                               chooser->itemData(item).toString().toStdString();
                           if (plain_spelling(word) == plain_spelling(value)) {
                             chooser->setCurrentIndex(item);
                           }
                         }
                       }});
  follow();
}

std::string SettingControls::valueOf(const std::string& path) {
  const Script script = player_.script();
  // On real threads a deed is done at once, however far behind the view is.
  const Instant time = script.engine() == Engine::live
                           ? std::max(player_.playhead().time(), script.lastDeedTime())
                           : player_.playhead().time();
  const std::vector<Action>& actions = script.scenario()->actions;
  const std::pair now(script.scenario(),
                      std::ranges::upper_bound(actions, time, {}, &Action::at) - actions.begin());
  if (std::exchange(valuesOf_, now) != now) values_ = values_at(script.document().root(), time);
  return locate(values_, path, values_.place).node->text;
}

void SettingControls::follow() {
  for (Binding& binding : bindings_) {
    std::string value = valueOf(binding.path);
    if (value.empty()) value = binding.fallback();
    if (!value.empty() && binding.shown.isNews(value)) binding.display(value);
  }
}

}  // namespace poolscope::ui
