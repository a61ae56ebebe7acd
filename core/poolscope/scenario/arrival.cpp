#include "poolscope/scenario/arrival.hpp"

#include <algorithm>
#include <cmath>

#include "poolscope/scenario/distribution.hpp"
#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/quantities.hpp"
#include "poolscope/scenario/reader/value.hpp"

namespace poolscope {
namespace {

void read_rates(const Value& rates, Arrival& arrival) {
  const std::vector<Value> ends = rates.items();
  if (ends.empty() || ends.size() > 2) {
    rates.fail(R"(expected a rate, or two for a ramp, as in ["50/s", "500/s"])");
  }
  arrival.first_rate = ends.front().rate();
  arrival.last_rate = ends.back().rate();
  if (arrival.end != never) return;
  if (arrival.first_rate != arrival.last_rate) rates.fail("a ramp needs \"for\", its length");
  if (arrival.first_rate == 0) rates.fail("at a rate of zero the count is never reached");
}

}  // namespace

Arrival Arrival::read(const Value& value) {
  value.expect_keys("an arrival", {"count", "every", "poisson", "for", "at"});
  Arrival arrival;
  if (const auto at = value.find("at")) arrival.start = Instant(at->duration());
  const auto length = value.find("for");
  if (length) arrival.end = arrival.start + length->duration();
  const auto count = value.find("count");
  if (count) arrival.count = count->integer<std::int64_t>(0, limits::tasks);

  const auto every = value.find("every");
  const auto poisson = value.find("poisson");
  if (every && poisson) poisson->fail("give either every or poisson, not both");
  if (every) {
    arrival.pattern = Pattern::every;
    arrival.period = every->positive_duration();
  } else if (poisson) {
    arrival.pattern = Pattern::poisson;
    if (count || length) read_rates(*poisson, arrival);
  } else if (length) {
    length->fail("needs every or poisson, to say how often requests arrive");
  } else if (!count) {
    arrival.count = 1;
  }
  if ((every || poisson) && !count && !length) {
    value.fail("it would never end; add \"for\" or \"count\"");
  }
  return arrival;
}

double Arrival::expected_count(double load) const {
  if (pattern == Pattern::at_once || end == never) return static_cast<double>(count);
  const double rate =
      pattern == Pattern::every ? 1 / to_seconds(period) : (first_rate + last_rate) / 2;
  return std::min(static_cast<double>(count), std::ceil(rate * load * to_seconds(end - start)));
}

void ArrivalClock::advance() {
  ++sent_;
  previous_ = planned_;
  if (arrival_.pattern == Arrival::Pattern::poisson) {
    draw_from(planned_);
  } else {
    plan(planned_ + period());
  }
}

bool ArrivalClock::change(const Arrival& arrival, double load, Instant now) {
  if (arrival == arrival_ && load == load_) return false;
  if (arrival.start != arrival_.start) {
    sent_before_start_ = sent_;
    previous_.reset();
  }
  arrival_ = arrival;
  load_ = load;
  const double elapsed = std::max(0.0, static_cast<double>((now - arrival.start).count()));
  if (arrival.pattern == Arrival::Pattern::poisson) {
    draw_from(elapsed);
  } else {
    plan(std::max(elapsed, previous_ ? *previous_ + period() : 0));
  }
  return true;
}

double ArrivalClock::period() const { return static_cast<double>(arrival_.period.count()) / load_; }

void ArrivalClock::plan(double nanoseconds_from_start) {
  planned_ = nanoseconds_from_start;
  const Instant due = after(arrival_.start, from_nanoseconds(planned_));
  due_ = sent_ - sent_before_start_ < arrival_.count && due < arrival_.end ? due : never;
}

/// Solves for the gap over which the rate, a straight line, adds up to an exponential variate.
void ArrivalClock::draw_from(double nanoseconds_from_start) {
  const double length = static_cast<double>((arrival_.end - arrival_.start).count());
  const double slope = (arrival_.last_rate - arrival_.first_rate) * load_ / 1e9 / length;
  const double rate = arrival_.first_rate * load_ / 1e9 + slope * nanoseconds_from_start;
  const double area = draw_exponential(random_);
  const double discriminant = rate * rate + 2 * slope * area;
  const double gap = discriminant > 0 ? 2 * area / (rate + std::sqrt(discriminant)) : HUGE_VAL;
  plan(gap >= 0 ? nanoseconds_from_start + gap : HUGE_VAL);
}

}  // namespace poolscope
