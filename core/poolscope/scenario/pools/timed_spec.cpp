#include "poolscope/scenario/pools/kinds.hpp"
#include "poolscope/scenario/pools/open_pool.hpp"
#include "poolscope/scenario/reader/fields.hpp"
#include "poolscope/scheduler/scheduled_pool.hpp"

// A scheduled pool and a timer.
namespace poolscope {
namespace {

template <class Pool>
class TimedSpec final : public PoolSpec {
 public:
  explicit TimedSpec(int size) : threads(size) {}

  [[nodiscard]] std::unique_ptr<OpenPool> open() const override;
  [[nodiscard]] bool is_timed() const override { return true; }

  int threads;
};

template <class Pool>
class OpenTimed final : public OpenTimedPool {
  static constexpr bool is_timer = std::is_same_v<Pool, Timer>;

 public:
  template <class Options>
  explicit OpenTimed(const Options& options) : pool_(options) {}

  Executor& executor() override { return pool_; }

  void change([[maybe_unused]] const PoolSpec& spec) override {
    if constexpr (!is_timer) {
      grow_within_limit(
          [&] { pool_.set_threads(static_cast<const TimedSpec<Pool>&>(spec).threads); });
    }
  }

  /// Scheduled, so that a failure ends a timer and never a scheduled pool's worker.
  Future<void> submit(Leg leg, const TaskOptions& options) override {
    return pool_.schedule(std::move(leg), Duration::zero(), options);
  }

  Future<void> repeat(std::function<bool(Instant)> run, const Schedule& schedule) override {
    auto task = [run = std::move(run)](Instant due) {
      return run(due) ? Repeat::again : Repeat::stop;
    };
    const auto& [delay, period, is_fixed_rate, label] = schedule;
    if (is_fixed_rate) return pool_.schedule_at_fixed_rate(std::move(task), delay, period, {label});
    if constexpr (is_timer) {
      return pool_.schedule_repeating(std::move(task), delay, period, {label});
    } else {
      return pool_.schedule_with_fixed_delay(std::move(task), delay, period, {label});
    }
  }

  [[nodiscard]] bool counts_delay_from_start() const override { return is_timer; }

 private:
  Pool pool_;
};

template <class Pool>
std::unique_ptr<OpenPool> TimedSpec<Pool>::open() const {
  if constexpr (std::is_same_v<Pool, Timer>) {
    return std::make_unique<OpenTimed<Pool>>(name);
  } else {
    // A schedule that an action replaces should not linger in the queue.
    return std::make_unique<OpenTimed<Pool>>(
        ScheduledPoolOptions{.threads = threads, .remove_on_cancel = true, .name = name});
  }
}

}  // namespace

std::unique_ptr<PoolSpec> read_scheduled_pool(const Fields& fields, const Reading& /*reading*/) {
  return std::make_unique<TimedSpec<ScheduledPool>>(fields.integer<int>("threads"));
}

std::unique_ptr<PoolSpec> read_timer_pool(const Fields& /*fields*/, const Reading& /*reading*/) {
  return std::make_unique<TimedSpec<Timer>>(1);
}

}  // namespace poolscope
