#pragma once

#include <QScrollArea>

#include "poolscope/runtime/vocabulary.hpp"
#include "ui/controls/deeds.hpp"
#include "ui/controls/knob.hpp"

namespace poolscope::ui {

class Player;
class PoolControls;
class WorkloadControls;

/// The controls for the pool, the workload and the machine.
class Sidebar final : public QScrollArea {
  Q_OBJECT

 public:
  explicit Sidebar(Player& player);

  [[nodiscard]] const PoolControls& pool() const { return *pool_; }
  [[nodiscard]] WorkloadControls& workload() { return *workload_; }
  /// What the pool's and the machine's controls show, as settings of the scenario.
  [[nodiscard]] std::vector<Setting> settings() const;

 private:
  void follow();
  [[nodiscard]] Setting coresSetting() const;

  Player& player_;
  PoolControls* pool_;
  WorkloadControls* workload_;
  Knob* cores_;
  Follower<int> shownCores_;
};

}  // namespace poolscope::ui
