#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/reader/reading.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {
namespace {

class SpawnStep final : public Step {
 public:
  explicit SpawnStep(StepPointer steps) : steps_(std::move(steps)) {}

  void advance(Path& path, StepFrame& frame) const override {
    path.spawn(frame.nested(*steps_, 0));
    path.pop();
  }

  [[nodiscard]] double tasks(JobTasks jobs) const override { return 1 + steps_->tasks(jobs); }

 private:
  StepPointer steps_;
};

class SyncStep final : public Step {
 public:
  void advance(Path& path, StepFrame& /*frame*/) const override {
    if (path.sync()) path.pop();
  }
};

}  // namespace

StepPointer read_spawn_step(const Fields& fields, Reading& reading) {
  return std::make_unique<SpawnStep>(read_steps(fields.get("spawn"), reading));
}

StepPointer read_sync_step(const Fields& fields, Reading& /*reading*/) {
  if (!fields.flag("sync")) fields.get("sync").fail("can only be true; leave the step out instead");
  return std::make_unique<SyncStep>();
}

}  // namespace poolscope
