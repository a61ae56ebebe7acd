#include "poolscope/scenario/steps/timed_step.hpp"

#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/reader/fields.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {

void TimedStep::advance(Path& path, StepFrame& frame) const {
  spend(path, frame.scale * time_.draw_nanoseconds(frame.random));
  path.pop();
}

void TimedStep::spend(Path& path, double nanoseconds) const {
  if (manner_) {
    path.sleep(nanoseconds, *manner_);
  } else {
    path.compute(nanoseconds);
  }
}

StepPointer read_cpu_step(const Fields& fields, Reading& /*reading*/) {
  return std::make_unique<TimedStep>(fields.distribution("cpu"), std::nullopt);
}

StepPointer read_io_step(const Fields& fields, Reading& reading) {
  return std::make_unique<TimedStep>(fields.distribution("io"), read_manner(fields, reading));
}

}  // namespace poolscope
