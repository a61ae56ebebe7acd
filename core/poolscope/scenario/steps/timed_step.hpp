#pragma once

#include <cstdint>

#include "poolscope/scenario/distribution.hpp"
#include "poolscope/scenario/steps/step.hpp"

namespace poolscope {

/// `cpu` or `io`.
class TimedStep final : public Step {
 public:
  enum class Way : std::uint8_t { compute, block, block_managed };

  TimedStep(Way way, const Distribution& time) : way_(way), time_(time) {}

  void advance(Path& path, StepFrame& frame) const override;
  [[nodiscard]] double tasks() const override { return 0; }
  [[nodiscard]] const TimedStep* as_timed() const override { return this; }

  [[nodiscard]] const Distribution& time() const { return time_; }
  void spend(Path& path, double nanoseconds) const;

 private:
  Way way_;
  Distribution time_;
};

}  // namespace poolscope
