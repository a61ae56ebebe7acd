#include "poolscope/scenario/steps/item_work.hpp"

#include <algorithm>
#include <cmath>

#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/reader/reading.hpp"
#include "poolscope/scenario/steps/timed_step.hpp"

namespace poolscope {

ItemWork::ItemWork(const Fields& fields, std::uint32_t items, StepPointer each)
    : items_(items), each_(std::move(each)) {
  if (!fields.has("skew")) return;
  const Fields skew(fields.get("skew"), schema::skew(), "a skew");
  // Without the slack, 0.07 of 100 would be a little over 7, and so 8 items.
  const double heavy = skew.number("first") * items_ * (1 - 1e-15);
  heavy_end_ = static_cast<std::uint32_t>(std::ceil(heavy));
  heavy_times_ = skew.number("times");
}

ItemWork ItemWork::read(const Fields& fields, std::string_view items, Reading& reading) {
  return {fields, fields.integer<std::uint32_t>(items), read_steps(fields.get("each"), reading)};
}

StepFrame ItemWork::frame_of_item(const StepFrame& range, std::uint32_t item) const {
  StepFrame frame = range.nested(*each_, item);
  if (item < heavy_end_) frame.scale *= heavy_times_;
  return frame;
}

void ItemWork::advance(Path& path, StepFrame& frame) const {
  const TimedStep* const timed = each_->as_timed();
  if (frame.begin == frame.end) {
    path.pop();
  } else if (timed == nullptr) {
    path.push(frame_of_item(frame, frame.begin++));
  } else if (timed->time().is_fixed()) {
    const double heavy = std::clamp(heavy_end_, frame.begin, frame.end) - frame.begin;
    const double light = frame.end - frame.begin - heavy;
    frame.begin = frame.end;
    const double each = frame.scale * timed->time().draw_nanoseconds({});
    timed->spend(path, each * (light + heavy * heavy_times_));
  } else {
    double total = 0;
    while (frame.begin < frame.end) {
      const StepFrame item = frame_of_item(frame, frame.begin++);
      total += std::round(item.scale * timed->time().draw_nanoseconds(item.random));
    }
    timed->spend(path, total);
  }
}

double ItemWork::tasks(JobTasks jobs) const {
  const TimedStep* const timed = each_->as_timed();
  if (items_ == 0 || (timed != nullptr && timed->time().is_fixed())) return 0;
  return items_ * std::max(1.0, each_->tasks(jobs));
}

}  // namespace poolscope
