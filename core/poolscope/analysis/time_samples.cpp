#include "poolscope/analysis/time_samples.hpp"

#include <algorithm>
#include <boost/histogram/axis/regular.hpp>
#include <boost/histogram/make_histogram.hpp>
#include <cmath>

namespace poolscope {
namespace {

namespace histogram = boost::histogram;

/// From 1 ns to beyond the clock's range, each bin 0.49% wider than the last.
auto make_bins() {
  constexpr unsigned count = 9000;
  return histogram::make_histogram(
      histogram::axis::regular<double, histogram::axis::transform::log>(count, 1, 1e19));
}

}  // namespace

struct TimeSamples::Bins {
  decltype(make_bins()) counts = make_bins();
};

TimeSamples::TimeSamples() = default;
TimeSamples::TimeSamples(TimeSamples&& other) noexcept = default;
TimeSamples& TimeSamples::operator=(TimeSamples&& other) noexcept = default;
TimeSamples::~TimeSamples() = default;

void TimeSamples::add(Duration sample) {
  if (!bins_) bins_ = std::make_unique<Bins>();
  const auto nanoseconds = static_cast<double>(sample.count());
  if (sample > Duration::zero()) bins_->counts(nanoseconds);
  ++count_;
  sum_ += nanoseconds;
  least_ = std::min(least_, sample);
  most_ = std::max(most_, sample);
}

double TimeSamples::percentile(std::int64_t percent) const {
  // Counting down from the top leaves the zeros, which have no bin, for last.
  const std::int64_t rank = (percent * count_ + 99) / 100;
  if (most_ <= Duration::zero()) return 0;
  const auto& axis = bins_->counts.axis();
  auto above = static_cast<double>(count_ - rank);
  const int lowest =
      std::max(0, axis.index(static_cast<double>(std::max(least_, Duration(1)).count())));
  for (int bin = axis.index(static_cast<double>(most_.count())); bin >= lowest; --bin) {
    above -= static_cast<double>(bins_->counts.at(bin));
    if (above < 0) {
      const Duration middle(std::llround(std::min(axis.value(bin + 0.5), 9e18)));
      return to_seconds(std::clamp(middle, least_, most_));
    }
  }
  return 0;
}

std::optional<TimeSummary> TimeSamples::summary() const {
  if (count_ == 0) return std::nullopt;
  return TimeSummary{sum_ / static_cast<double>(count_) / 1e9, percentile(50), percentile(95),
                     percentile(99), to_seconds(most_)};
}

}  // namespace poolscope
