#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "poolscope/runtime/event.hpp"
#include "poolscope/runtime/runtime.hpp"
#include "poolscope/trace/event_sink.hpp"

namespace poolscope {

/// Stamps events, buffers them for each thread, and merges the buffers into a sink in time order.
/// It never drops one: a thread whose buffer is full does the merging itself.
class Recorder {
 public:
  Recorder(Runtime& runtime, EventSink& sink);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  /// Delivers what is left. No thread may still be recording.
  ~Recorder();

  void record(const event::Any& what) { record(Thread::current(), what); }
  ThreadId current_thread();
  TaskId new_task();
  PoolId new_pool() { return PoolId(++last_pool_); }
  Names& names() { return sink_.names(); }

  /// Delivers every event from before the instant that it returns. On real threads any thread may
  /// call it; on the virtual clock, the host or a fiber.
  Instant drain();
  /// Delivers what it has and ignores all that follows, such as a run's tearing down.
  void close();

 private:
  void record(Thread& thread, const event::Any& what);
  detail::Lane& lane_of(Thread& thread);
  detail::Lane& open_lane(Thread& thread);
  void collect_lanes();

  Runtime& runtime_;
  EventSink& sink_;
  /// Lanes hold this too, which tells them from those of an earlier recorder at the same address.
  std::shared_ptr<std::atomic<bool>> alive_ = std::make_shared<std::atomic<bool>>(true);
  /// Whether the clock ticks so seldom that an event and its effect could get the same stamp.
  const bool coarse_clock_;
  std::atomic<bool> closed_{false};
  std::atomic<std::uint32_t> last_thread_{0};
  std::atomic<std::uint32_t> last_pool_{0};
  std::atomic<std::uint64_t> reserved_tasks_{0};

  std::mutex lanes_mutex_;
  std::vector<std::shared_ptr<detail::Lane>> lanes_;
  std::mutex drain_mutex_;
  /// In time order, not yet delivered. Fibers take turns, so they write here directly.
  std::vector<Event> merged_;
  std::vector<Event> scratch_;
};

}  // namespace poolscope
