#include <algorithm>

#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/folder_shape.hpp"
#include "poolscope/scenario/reader/reading.hpp"
#include "poolscope/scenario/steps/item_work.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {
namespace {

/// A frame's `begin` is its folder, and its `end` the next subfolder to fork.
class FolderStep final : public Step {
 public:
  FolderStep(const Fields& fields, Reading& reading)
      : shape_(FolderShape::read(fields.get("folder"), RandomStream(reading.seed))),
        work_(fields, shape_.files(), read_steps(fields.get("each"), reading)),
        list_(fields.distribution("list")) {}

  void advance(Path& path, StepFrame& frame) const override {
    const FolderShape::Folder& folder = shape_.folders()[frame.begin];
    if (frame.phase == listing) {
      frame.phase = forking;
      frame.end = frame.begin + 1;
      // Apart from the files' own streams.
      const RandomStream random = frame.random.branch(std::uint64_t{1} << 32 | frame.begin);
      const double time = frame.scale * list_.draw_nanoseconds(random);
      if (time > 0) path.sleep(time, {});
    } else if (frame.phase == forking && frame.end < folder.next) {
      const std::uint32_t child = std::exchange(frame.end, shape_.folders()[frame.end].next);
      frame.tickets.push_back(
          path.fork(frame.part(*this, child, 0), {path.ledger().folder_name, child}));
    } else if (frame.phase == forking) {
      frame.phase = joining;
      path.push(frame.part(work_, folder.first_file, folder.first_file + folder.files));
    } else if (frame.tickets.empty()) {
      path.pop();
    } else if (path.join(frame.tickets.back())) {
      frame.tickets.pop_back();
    }
  }

  [[nodiscard]] double tasks(JobTasks jobs) const override {
    return static_cast<double>(shape_.folders().size() - 1) + work_.tasks(jobs);
  }

 private:
  enum Phase : std::uint32_t { listing, forking, joining };

  FolderShape shape_;
  ItemWork work_;
  Distribution list_;
};

}  // namespace

StepPointer read_folder_step(const Fields& fields, Reading& reading) {
  return std::make_unique<FolderStep>(fields, reading);
}

}  // namespace poolscope
