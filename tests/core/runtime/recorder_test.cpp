#include <algorithm>
#include <array>
#include <vector>

#include "poolscope/poolscope.hpp"
#include "support/runtimes.hpp"

namespace poolscope::testing {
namespace {

struct KeptEvents final : EventSink {
  void consume(std::span<const Event> more) override {
    events.insert(events.end(), more.begin(), more.end());
  }
  std::vector<Event> events;
};

/// Real threads under a clock that ticks once in 200 microseconds.
class CoarseRuntime final : public Runtime {
 public:
  CoarseRuntime() : Runtime(false) {}

  [[nodiscard]] Instant now() const override {
    const Instant exact = real_.now();
    return exact - exact.time_since_epoch() % 200us;
  }
  [[nodiscard]] int cores() const override { return real_.cores(); }
  void set_cores(int cores) override { real_.set_cores(cores); }
  std::shared_ptr<Thread> start_thread(ThreadOptions options, std::function<void()> body) override {
    return real_.start_thread(std::move(options), std::move(body));
  }
  void park(Instant deadline) override { real_.park(deadline); }
  void compute(Duration duration) override { real_.compute(duration); }
  void abort() override { real_.abort(); }

 private:
  RealRuntime real_;
};

TEST(Recorder, KeepsCausalOrderAndTheLastEventUnderACoarseClock) {
  constexpr int turns = 40;
  CoarseRuntime runtime;
  KeptEvents kept;
  {
    Recorder recorder(runtime, kept);
    std::array<Latch, turns> recorded;
    const auto take_turns = [&](int first) {
      for (int turn = first; turn < turns; turn += 2) {
        if (turn > 0) recorded.at(turn - 1).wait();
        recorder.record(event::SpanGrew{Duration(turn)});
        recorded.at(turn).count_down();
      }
    };
    const auto other = runtime.start_thread({.name = "other"}, [&] { take_turns(0); });
    take_turns(1);
    other->join();
  }
  std::vector<Duration> order;
  for (const Event& each : kept.events) {
    if (const auto* grew = each.as<event::SpanGrew>()) order.push_back(grew->span);
  }
  EXPECT_EQ(order.size(), turns);
  EXPECT_TRUE(std::ranges::is_sorted(order));
}

TEST(RecorderVirtual, AHostKeepsItsLaneInALiveRecorderAndNoneInPastOnes) {
  KeptEvents kept;
  const auto machine = VirtualRuntime::create();
  Recorder lasting(*machine, kept);
  const ThreadId id = lasting.current_thread();
  for (int run = 0; run < 10; ++run) {
    const auto other_machine = VirtualRuntime::create();
    Recorder(*other_machine, kept).current_thread();
  }
  EXPECT_EQ(Thread::current().lanes().size(), 2);
  RealRuntime real;
  Recorder(real, kept).current_thread();
  EXPECT_EQ(lasting.current_thread(), id);
}

}  // namespace
}  // namespace poolscope::testing
