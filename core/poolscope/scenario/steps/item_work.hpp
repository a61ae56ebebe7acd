#pragma once

#include <cstdint>
#include <string_view>

#include "poolscope/scenario/steps/step.hpp"

namespace poolscope {

class Fields;
struct Reading;

/// The `each` and `skew` of a step over numbered items, as a step that does its frame's range of
/// them. An item's cost depends on its number alone, and not on how the range was divided.
class ItemWork final : public Step {
 public:
  ItemWork(const Fields& fields, std::uint32_t items, StepPointer each);
  /// `items` is the key that says how many there are.
  static ItemWork read(const Fields& fields, std::string_view items, Reading& reading);

  void advance(Path& path, StepFrame& frame) const override;
  [[nodiscard]] double tasks(JobTasks jobs) const override;

  [[nodiscard]] std::uint32_t items() const { return items_; }

 private:
  [[nodiscard]] StepFrame frame_of_item(const StepFrame& range, std::uint32_t item) const;

  std::uint32_t items_;
  StepPointer each_;
  /// The items below this one cost `heavy_times_` as much.
  std::uint32_t heavy_end_ = 0;
  double heavy_times_ = 1;
};

}  // namespace poolscope
