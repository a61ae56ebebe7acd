#include "poolscope/trace/recorder.hpp"

#include <algorithm>

#include "poolscope/runtime/spin.hpp"

namespace poolscope {

struct alignas(platform::cache_line) detail::Lane {
  std::shared_ptr<const std::atomic<bool>> recorder_alive;
  ThreadId thread = ThreadId::none;
  std::uint64_t last_task = 0;
  /// Held while an event is stamped and stored. So whatever a drain does not find in the lane will
  /// be stamped later than the moment at which that drain began.
  SpinLock lock;
  std::vector<Event> events;
};

namespace {

constexpr std::size_t lane_capacity = 16384;
constexpr std::size_t virtual_batch = 512;
/// On real threads ids are handed out in blocks, so that forking shares no counter.
constexpr std::uint64_t task_block = 1024;

bool earlier(const Event& left, const Event& right) { return left.time < right.time; }

bool repeats_readings(const Runtime& runtime) {
  for (int tries = 0; tries < 64; ++tries) {
    const Instant first = runtime.now();
    if (runtime.now() == first) return true;
  }
  return false;
}

}  // namespace

Recorder::Recorder(Runtime& runtime, EventSink& sink)
    : runtime_(runtime),
      sink_(sink),
      coarse_clock_(!runtime.is_virtual() && repeats_readings(runtime)) {
  merged_.push_back({Instant{}, ThreadId::none, event::MachineSized{runtime.cores()}});
  runtime_.observe_cores([this](Thread& thread, bool waiting) {
    record(thread, waiting ? event::Any(event::CoreAwaited{}) : event::CoreGranted{});
  });
}

Recorder::~Recorder() {
  runtime_.observe_cores(nullptr);
  close();
  alive_->store(false);
}

ThreadId Recorder::current_thread() { return lane_of(Thread::current()).thread; }

TaskId Recorder::new_task() {
  if (runtime_.is_virtual()) {
    const std::uint64_t id = reserved_tasks_.load(std::memory_order_relaxed) + 1;
    reserved_tasks_.store(id, std::memory_order_relaxed);
    return TaskId(id);
  }
  detail::Lane& lane = lane_of(Thread::current());
  if (lane.last_task % task_block == 0) lane.last_task = reserved_tasks_.fetch_add(task_block);
  return TaskId(++lane.last_task);
}

void Recorder::record(Thread& thread, const event::Any& what) {
  if (closed_.load(std::memory_order_relaxed)) return;
  detail::Lane& lane = lane_of(thread);
  bool full = false;
  if (runtime_.is_virtual()) {
    merged_.push_back({runtime_.now(), lane.thread, what});
    full = merged_.size() >= virtual_batch;
  } else {
    const std::scoped_lock lock(lane.lock);
    const Instant stamp = runtime_.now();
    lane.events.push_back({stamp, lane.thread, what});
    // Whatever this event causes on another thread must sort after it.
    while (coarse_clock_ && runtime_.now() == stamp) platform::relax_cpu();
    full = lane.events.size() >= lane_capacity;
  }
  if (full) drain();
}

detail::Lane& Recorder::lane_of(Thread& thread) {
  for (const auto& lane : thread.lanes()) {
    if (lane->recorder_alive == alive_) return *lane;
  }
  return open_lane(thread);
}

detail::Lane& Recorder::open_lane(Thread& thread) {
  auto lane = std::make_shared<detail::Lane>();
  lane->recorder_alive = alive_;
  lane->thread = ThreadId(++last_thread_);
  if (!runtime_.is_virtual()) {
    const std::scoped_lock lock(lanes_mutex_);
    lanes_.push_back(lane);
  }
  std::erase_if(thread.lanes(), [](const auto& old) { return !old->recorder_alive->load(); });
  return *thread.lanes().emplace_back(std::move(lane));
}

void Recorder::collect_lanes() {
  std::vector<std::size_t> run_ends{0, merged_.size()};
  {
    const std::scoped_lock lanes_lock(lanes_mutex_);
    std::erase_if(lanes_, [&](const auto& lane) {
      const bool thread_is_gone = lane.use_count() == 1;
      {
        const std::scoped_lock lock(lane->lock);
        if (lane->events.empty()) return thread_is_gone;
        lane->events.swap(scratch_);
      }
      merged_.insert(merged_.end(), scratch_.begin(), scratch_.end());
      run_ends.push_back(merged_.size());
      scratch_.clear();
      return thread_is_gone;
    });
  }
  // Each lane is a sorted run. Merging neighbours keeps a thread's own order among equal stamps.
  const std::size_t runs = run_ends.size() - 1;
  const auto edge = [&](std::size_t run) {
    return merged_.begin() + static_cast<std::ptrdiff_t>(run_ends[std::min(run, runs)]);
  };
  for (std::size_t width = 1; width < runs; width *= 2) {
    for (std::size_t run = 0; run + width < runs; run += 2 * width) {
      std::inplace_merge(edge(run), edge(run + width), edge(run + 2 * width), earlier);
    }
  }
}

Instant Recorder::drain() {
  const std::scoped_lock lock(drain_mutex_);
  const Instant watermark = runtime_.now();
  if (closed_.load()) return watermark;
  auto safe_end = merged_.end();
  if (!runtime_.is_virtual()) {
    collect_lanes();
    safe_end = std::ranges::lower_bound(merged_, watermark, {}, &Event::time);
  }
  if (safe_end != merged_.begin()) sink_.consume({merged_.begin(), safe_end});
  merged_.erase(merged_.begin(), safe_end);
  return watermark;
}

void Recorder::close() {
  drain();
  const std::scoped_lock lock(drain_mutex_);
  closed_.store(true);
}

}  // namespace poolscope
