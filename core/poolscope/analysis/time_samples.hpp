#pragma once

#include <memory>
#include <optional>

#include "poolscope/analysis/report.hpp"

namespace poolscope {

/// Any number of durations in constant memory. The mean and the maximum are exact, and a percentile
/// is nearest-rank to within a quarter of a percent.
class TimeSamples {
 public:
  TimeSamples();
  TimeSamples(TimeSamples&& other) noexcept;
  TimeSamples& operator=(TimeSamples&& other) noexcept;
  ~TimeSamples();

  void add(Duration sample);
  [[nodiscard]] std::optional<TimeSummary> summary() const;

 private:
  struct Bins;

  [[nodiscard]] double percentile(std::int64_t percent) const;

  std::unique_ptr<Bins> bins_;
  std::int64_t count_ = 0;
  double sum_ = 0;
  Duration least_ = Duration::max();
  Duration most_{};
};

}  // namespace poolscope
