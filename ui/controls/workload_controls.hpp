#pragma once

#include <QWidget>
#include <optional>

#include "ui/controls/deeds.hpp"
#include "ui/controls/workloads.hpp"

class QCheckBox;

namespace poolscope::ui {

class Chooser;
class Player;
class PoolControls;

/// Shapes a workload, or picks one of the scenario's own jobs, and submits it to the running pool.
class WorkloadControls final : public QWidget {
  Q_OBJECT

 public:
  WorkloadControls(Player& player, const PoolControls& pool);

  void submit();

 private:
  struct Page {
    QWidget* widget;
    std::vector<Knob*> knobs;
  };

  void listJobs();
  void showPage();
  void updateStream();
  void follow();

  /// Nothing while one of the scenario's own jobs is chosen.
  [[nodiscard]] std::optional<std::size_t> chosenWorkload() const;
  /// For each workload, when its stream started, if it flows.
  [[nodiscard]] std::vector<std::optional<Instant>> streamStarts() const;
  [[nodiscard]] Workload::Shape shapeOf(std::size_t workload) const;
  [[nodiscard]] std::vector<Setting> jobSettings(std::size_t workload) const;

  Player& player_;
  const PoolControls& pool_;
  Chooser* kinds_;
  std::vector<Page> pages_;
  QCheckBox* keepSubmitting_;
  Knob* rate_;
  /// For each entry of `kinds_`.
  std::vector<std::string> jobNames_;
  std::string source_;
  Follower<bool> streaming_;
  /// The stream that was last asked for, which the run may not have taken up yet.
  std::optional<std::size_t> asked_;
};

}  // namespace poolscope::ui
