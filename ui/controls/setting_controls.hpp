#pragma once

#include <QWidget>
#include <functional>

#include "ui/controls/deeds.hpp"
#include "ui/controls/knob.hpp"

class QFormLayout;

namespace poolscope::ui {

class Chooser;
class Player;

/// A knob's stop for no limit at all.
inline constexpr double unbounded = 1e12;

/// A column of controls for values of the scenario. Each shows its value as of the playhead, and
/// changes it there.
class SettingControls final : public QWidget {
 public:
  /// What a value is when the scenario leaves it out. Empty if that is not known yet.
  using Fallback = std::function<std::string()>;
  /// What else has to change with a knob's value.
  using Companions = std::function<std::vector<Setting>(double value)>;

  explicit SettingControls(Player& player);

  void clear();
  void addKnob(const char* name, const QString& title, const std::string& path, Stops stops,
               const Knob::Format& format, Fallback fallback, const Companions& companions = {});
  /// The chooser has the scenario's words as its items' data.
  void addChooser(Chooser* chooser, const std::string& path, Fallback fallback);
  [[nodiscard]] bool isEmpty() const { return bindings_.empty(); }

  /// As of the playhead, without quotes. Empty if it is left out.
  [[nodiscard]] std::string valueOf(const std::string& path);

 private:
  struct Binding {
    std::string path;
    Fallback fallback;
    std::function<void(const std::string&)> display;
    Follower<std::string> shown;
  };

  void follow();

  Player& player_;
  QFormLayout* form_;
  std::vector<Binding> bindings_;
  /// The scenario's tree after that many of its actions.
  Node values_;
  std::pair<std::shared_ptr<const Scenario>, std::ptrdiff_t> valuesOf_;
};

/// A knob's value as TOML.
std::string tomlNumber(double value);
/// The other way.
double numberOf(const std::string& text);

}  // namespace poolscope::ui
