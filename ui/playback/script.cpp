#include "ui/playback/script.hpp"

#include <fmt/format.h>

namespace poolscope::ui {

Script::Script(Document document, Engine engine)
    : document_(std::make_shared<const Document>(std::move(document))),
      scenario_(std::make_shared<const Scenario>(document_->read(engine))) {}

Script Script::with(const Deed& deed, Moment moment) const {
  Script next = *this;
  next.deeds_.push_back({moment, fmt::format("{{ at = {}, after_events = {}, {} }}",
                                             tomlDuration(moment.time.time_since_epoch()),
                                             moment.events, deed(moment.time))});
  next.reread();
  return next;
}

Script Script::withoutDeeds(Moment from, Moment to) const {
  Script next = *this;
  const auto within = [&](const Entry& deed) { return from < deed.moment && deed.moment <= to; };
  if (std::erase_if(next.deeds_, within) > 0) next.reread();
  return next;
}

void Script::reread() {
  Document whole = *document_;
  for (const Entry& deed : deeds_) whole.append("action", deed.table);
  scenario_ = std::make_shared<const Scenario>(whole.read(engine()));
}

Settings Script::settingsAt(Instant time) const {
  Settings settings = scenario_->initial;
  for (const Action& action : scenario_->actions) {
    if (action.at > time) break;
    settings.apply(action);
  }
  return settings;
}

std::string tomlDuration(Duration duration) { return fmt::format("\"{}ns\"", duration.count()); }

}  // namespace poolscope::ui
