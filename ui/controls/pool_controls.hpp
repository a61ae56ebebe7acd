#pragma once

#include <QWidget>

#include "poolscope/runtime/vocabulary.hpp"
#include "ui/controls/deeds.hpp"
#include "ui/controls/knob.hpp"

class QPushButton;

namespace poolscope::ui {

class Chooser;
class Player;

/// Chooses one of the scenario's pools, and changes it while it runs.
class PoolControls final : public QWidget {
  Q_OBJECT

 public:
  explicit PoolControls(Player& player);

  [[nodiscard]] PoolId pool() const;
  [[nodiscard]] std::string poolName() const;
  /// What the controls show, as settings of the scenario.
  [[nodiscard]] std::vector<Setting> settings() const;

 Q_SIGNALS:
  void poolChosen();

 private:
  void listPools();
  void follow();
  [[nodiscard]] Setting setting(std::string_view key, std::string value) const;
  [[nodiscard]] std::vector<Setting> ruleSettings() const;

  Player& player_;
  Chooser* pools_;
  Knob* workers_;
  Chooser* steal_;
  Chooser* victim_;
  Chooser* order_;
  QPushButton* shutdown_;
  QPushButton* stop_;
  Follower<int> parallelism_;
  Follower<StealingRules> rules_;
};

}  // namespace poolscope::ui
