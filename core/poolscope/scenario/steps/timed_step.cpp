#include "poolscope/scenario/steps/timed_step.hpp"

#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/reader/value.hpp"
#include "poolscope/scenario/steps/kinds.hpp"
#include "poolscope/scheduler/managed_block.hpp"

namespace poolscope {

void TimedStep::advance(Path& path, StepFrame& frame) const {
  spend(path, frame.scale * time_.draw_nanoseconds(frame.random));
  path.pop();
}

void TimedStep::spend(Path& path, double nanoseconds) const {
  if (way_ == Way::compute) {
    path.compute(nanoseconds);
    return;
  }
  std::optional<ManagedBlock> declared;
  if (way_ == Way::block_managed) declared.emplace();
  path.sleep(nanoseconds);
}

StepPointer read_cpu_step(const Value& table, Reading& /*reading*/) {
  return std::make_unique<TimedStep>(TimedStep::Way::compute,
                                     Distribution::read(table.require("cpu")));
}

StepPointer read_io_step(const Value& table, Reading& /*reading*/) {
  const auto managed = table.find("managed");
  return std::make_unique<TimedStep>(
      managed && managed->flag() ? TimedStep::Way::block_managed : TimedStep::Way::block,
      Distribution::read(table.require("io")));
}

}  // namespace poolscope
