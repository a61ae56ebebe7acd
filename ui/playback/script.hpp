#pragma once

#include <compare>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "poolscope/scenario/document.hpp"

namespace poolscope::ui {

/// A place in a run, down to the event.
struct Moment {
  Instant time;
  /// How many events of that instant come before it.
  std::uint64_t events = 0;

  auto operator<=>(const Moment&) const = default;
};

/// Something that the user does: the keys of an `[[action]]` other than its time, as inline TOML.
using Deed = std::function<std::string(Instant at)>;

/// A scenario and what the user has done to its run by hand, which together replay that run. It is
/// immutable, and always valid: whatever makes one throws `ScenarioError` otherwise.
class Script {
 public:
  Script(Document document, Engine engine);

  [[nodiscard]] Script with(const Deed& deed, Moment moment) const;
  /// Without the deeds that are later than `from` and no later than `to`.
  [[nodiscard]] Script withoutDeeds(Moment from, Moment to) const;

  /// Without any deeds.
  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] const std::shared_ptr<const Scenario>& scenario() const { return scenario_; }
  [[nodiscard]] Engine engine() const { return scenario_->engine; }
  [[nodiscard]] Instant lastDeedTime() const {
    return deeds_.empty() ? Instant{} : deeds_.back().moment.time;
  }
  [[nodiscard]] Settings settingsAt(Instant time) const;

 private:
  struct Entry {
    Moment moment;
    std::string table;
  };

  void reread();

  std::shared_ptr<const Document> document_;
  std::vector<Entry> deeds_;
  std::shared_ptr<const Scenario> scenario_;
};

/// "40000ns", as a scenario has it, quotes included.
std::string tomlDuration(Duration duration);

}  // namespace poolscope::ui
