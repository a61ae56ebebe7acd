#include <algorithm>
#include <cmath>
#include <map>

#include "poolscope/scenario/distribution.hpp"
#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/reader/fields.hpp"
#include "poolscope/scenario/steps/item_work.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {
namespace {

/// `split`, and with a lopsidedness above 0 `tree`.
class SplitStep final : public Step {
 public:
  SplitStep(const Fields& fields, ItemWork work, double lopsided)
      : work_(std::move(work)),
        threshold_(fields.integer<std::int64_t>("threshold")),
        divide_(fields.distribution("divide")),
        merge_(fields.distribution("merge")),
        joins_(fields.flag("join")),
        lopsided_(lopsided) {
    if (fields.has("merge") && !joins_) {
      fields.get("merge").fail("there is nothing to merge when join is false");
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
      const std::uint32_t middle = frame.begin + lower_size(frame);
      TicketPointer upper =
          path.fork(half(frame, middle, frame.end), path.range_label(middle, frame.end));
      if (joins_) frame.tickets.push_back(std::move(upper));
      path.call(half(frame, frame.begin, middle), path.range_label(frame.begin, middle));
    } else if (!joins_ || path.join(frame.tickets.front())) {
      spend_per_item(path, frame, merge_);
      path.pop();
    }
  }

  [[nodiscard]] double tasks(JobTasks jobs) const override {
    // Each level of an even tree has ranges of at most two sizes. It stands for a lopsided one.
    double forks = 0;
    std::map<std::uint32_t, double, std::greater<>> ranges{{work_.items(), 1}};
    while (!ranges.empty() && ranges.begin()->first > threshold_) {
      const auto [size, count] = *ranges.begin();
      ranges.erase(ranges.begin());
      forks += count;
      ranges[size / 2] += count;
      ranges[size - size / 2] += count;
    }
    return std::max(forks, work_.tasks(jobs));
  }

 private:
  enum Phase : std::uint32_t { whole, dividing, merging, cutting };

  static StepFrame half(const StepFrame& frame, std::uint32_t begin, std::uint32_t end) {
    return {frame.step, frame.random, frame.scale, dividing, begin, end};
  }

  /// The phase keeps these streams apart from the items'.
  static RandomStream random_of(const StepFrame& frame, std::uint64_t phase) {
    return frame.random.branch(phase << 32 | frame.begin).branch(frame.end);
  }

  [[nodiscard]] std::uint32_t lower_size(const StepFrame& frame) const {
    const std::uint32_t size = frame.end - frame.begin;
    if (lopsided_ == 0) return size / 2;
    const double place = 2 * draw_share(random_of(frame, cutting)) - 1;
    const double share = std::pow(std::abs(place), lopsided_ / (1 - lopsided_)) / 2;
    const std::uint32_t smaller = std::max(1U, static_cast<std::uint32_t>(share * size));
    return place < 0 ? smaller : size - smaller;
  }

  static void spend_per_item(Path& path, const StepFrame& frame, const Distribution& time) {
    const double each = frame.scale * time.draw_nanoseconds(random_of(frame, frame.phase));
    if (each > 0) path.compute(each * (frame.end - frame.begin));
  }

  ItemWork work_;
  std::int64_t threshold_;
  Distribution divide_;
  Distribution merge_;
  bool joins_;
  double lopsided_;
};

}  // namespace

StepPointer read_split_step(const Fields& fields, Reading& reading) {
  return std::make_unique<SplitStep>(fields, ItemWork::read(fields, "split", reading), 0);
}

StepPointer read_tree_step(const Fields& fields, Reading& reading) {
  return std::make_unique<SplitStep>(fields, ItemWork::read(fields, "tree", reading),
                                     fields.number("lopsided"));
}

}  // namespace poolscope
