#include "poolscope/scenario/steps/item_work.hpp"

#include <algorithm>
#include <cmath>

#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/reader/reading.hpp"
#include "poolscope/scenario/steps/timed_step.hpp"

namespace poolscope {

ItemWork::ItemWork(const Value& table, const Value& items, Reading& reading)
    : items_(items.integer<std::uint32_t>(0, limits::items)),
      each_(read_steps(table.require("each"), reading)) {
  const auto skew = table.find("skew");
  if (!skew) return;
  skew->expect_keys("a skew", {"first", "times"});
  // Without the slack, 0.07 of 100 would be a little over 7, and so 8 items.
  const double heavy = skew->require("first").number(0, 1) * items_ * (1 - 1e-15);
  heavy_end_ = static_cast<std::uint32_t>(std::ceil(heavy));
  heavy_times_ = skew->require("times").number(0, 1e9);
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

double ItemWork::tasks() const {
  const TimedStep* const timed = each_->as_timed();
  if (items_ == 0 || (timed != nullptr && timed->time().is_fixed())) return 0;
  return items_ * std::max(1.0, each_->tasks());
}

}  // namespace poolscope
