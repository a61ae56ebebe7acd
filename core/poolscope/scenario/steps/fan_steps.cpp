#include <algorithm>

#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/reader/fields.hpp"
#include "poolscope/scenario/steps/item_work.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {
namespace {

enum class Join : std::uint8_t { in_order, reverse, none };

/// One task forks a task for each part of a range in a loop: `chunks`, whose first part it runs
/// itself, and `forks`. A frame's `begin` counts the forks made, and `end` those joined.
class FanStep final : public Step {
 public:
  FanStep(ItemWork work, std::uint32_t parts, bool keeps_first, Join join)
      : work_(std::move(work)),
        parts_(std::min(parts, work_.items())),
        kept_(keeps_first && parts_ > 0 ? 1 : 0),
        join_(join) {}

  void advance(Path& path, StepFrame& frame) const override {
    if (kept_ + frame.begin < parts_) {
      const std::uint32_t part = kept_ + frame.begin++;
      TicketPointer fork = path.fork(frame_of(frame, part), label_of(path, part));
      if (join_ != Join::none) frame.tickets.push_back(std::move(fork));
    } else if (frame.phase < kept_) {
      ++frame.phase;
      path.call(frame_of(frame, 0), label_of(path, 0));
    } else if (const std::size_t left = frame.tickets.size() - frame.end; left > 0) {
      TicketPointer& next = frame.tickets[join_ == Join::reverse ? left - 1 : frame.end];
      if (!path.join(next)) return;
      next.reset();
      ++frame.end;
    } else {
      path.pop();
    }
  }

  [[nodiscard]] double tasks(JobTasks jobs) const override {
    return std::max<double>(parts_ - kept_, work_.tasks(jobs));
  }

 private:
  [[nodiscard]] std::uint32_t start_of(std::uint64_t part) const {
    return static_cast<std::uint32_t>(part * work_.items() / parts_);
  }
  [[nodiscard]] StepFrame frame_of(const StepFrame& frame, std::uint32_t part) const {
    return frame.part(work_, start_of(part), start_of(part + 1));
  }
  [[nodiscard]] Label label_of(const Path& path, std::uint32_t part) const {
    if (kept_ == 0) return {path.ledger().item_name, part + 1};
    return path.range_label(start_of(part), start_of(part + 1));
  }

  ItemWork work_;
  std::uint32_t parts_;
  std::uint32_t kept_;
  Join join_;
};

}  // namespace

StepPointer read_chunks_step(const Fields& fields, Reading& reading) {
  return std::make_unique<FanStep>(ItemWork::read(fields, "chunks", reading),
                                   fields.integer<std::uint32_t>("parts"), true, Join::in_order);
}

StepPointer read_forks_step(const Fields& fields, Reading& reading) {
  return std::make_unique<FanStep>(ItemWork::read(fields, "forks", reading), UINT32_MAX, false,
                                   fields.choice<Join>("join"));
}

}  // namespace poolscope
