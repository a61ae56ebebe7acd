#include <map>

#include "poolscope/scenario/distribution.hpp"
#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/reader/value.hpp"
#include "poolscope/scenario/steps/item_work.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {
namespace {

class SplitStep final : public Step {
 public:
  SplitStep(const Value& table, Reading& reading) : work_(table, table.require("split"), reading) {
    if (const auto threshold = table.find("threshold")) {
      threshold_ = threshold->integer<std::int64_t>(1, INT64_MAX);
    }
    if (const auto divide = table.find("divide")) divide_ = Distribution::read(*divide);
    if (const auto join = table.find("join")) joins_ = join->flag();
    if (const auto merge = table.find("merge")) {
      if (!joins_) merge->fail("there is nothing to merge when join is false");
      merge_ = Distribution::read(*merge);
    }
  }

  void advance(Path& path, StepFrame& frame) const override {
    if (frame.phase == whole) {
      frame.end = work_.items();
      frame.phase = dividing;
    }
    const std::uint32_t size = frame.end - frame.begin;
    if (size <= threshold_) {
      frame.step = &work_;
    } else if (frame.phase == dividing) {
      spend_per_item(path, frame, divide_);
      frame.phase = merging;
      const std::uint32_t middle = frame.begin + size / 2;
      Child upper = path.fork(half(frame, middle, frame.end), path.range_label(middle, frame.end));
      if (joins_) {
        frame.child = std::move(upper);
      } else {
        upper.detach();
      }
      path.call(half(frame, frame.begin, middle), path.range_label(frame.begin, middle));
    } else {
      if (joins_) path.join(frame.child);
      spend_per_item(path, frame, merge_);
      path.pop();
    }
  }

  [[nodiscard]] double tasks() const override {
    // Each level of the tree has ranges of at most two sizes.
    double forks = 0;
    std::map<std::uint32_t, double, std::greater<>> ranges{{work_.items(), 1}};
    while (!ranges.empty() && ranges.begin()->first > threshold_) {
      const auto [size, count] = *ranges.begin();
      ranges.erase(ranges.begin());
      forks += count;
      ranges[size / 2] += count;
      ranges[size - size / 2] += count;
    }
    return std::max(forks, work_.tasks());
  }

 private:
  enum Phase : std::uint32_t { whole, dividing, merging };

  static StepFrame half(const StepFrame& frame, std::uint32_t begin, std::uint32_t end) {
    return {frame.step, frame.random, frame.scale, dividing, begin, end};
  }

  static void spend_per_item(Path& path, const StepFrame& frame, const Distribution& time) {
    // The phase keeps these streams apart from the items'.
    const std::uint64_t phase = frame.phase;
    const RandomStream random = frame.random.branch(phase << 32 | frame.begin).branch(frame.end);
    const double each = frame.scale * time.draw_nanoseconds(random);
    if (each > 0) path.compute(each * (frame.end - frame.begin));
  }

  ItemWork work_;
  std::int64_t threshold_ = 1;
  Distribution divide_;
  Distribution merge_;
  bool joins_ = true;
};

}  // namespace

StepPointer read_split_step(const Value& table, Reading& reading) {
  return std::make_unique<SplitStep>(table, reading);
}

}  // namespace poolscope
