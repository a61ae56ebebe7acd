#include "poolscope/runtime/real_runtime.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <system_error>
#include <thread>

namespace poolscope {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

class RealThread final : public Thread {
 public:
  explicit RealThread(std::string name) : Thread(std::move(name)) {}
  ~RealThread() override {
    if (native_.joinable()) native_.detach();
  }

  void start(std::function<void()> body) { native_ = std::thread(std::move(body)); }
  void mark_finished() { finished_.store(true); }

  void park(Duration patience, bool is_timed) {
    if (state_.exchange(State::awake) == State::notified) return;
    // Published by the change of state below.
    parks_.store((parks() | 1) + (is_timed ? 2 : 1), std::memory_order_relaxed);
    std::unique_lock lock(mutex_);
    if (State awake = State::awake; state_.compare_exchange_strong(awake, State::parked)) {
      const auto notified = [this] { return state_.load() == State::notified; };
      // The standard library overflows on very long waits, and callers park in a loop anyway.
      wake_.wait_for(lock, std::min<Duration>(patience, 24h), notified);
    }
    state_.exchange(State::awake);
  }

  void unpark() override {
    if (state_.exchange(State::notified) != State::parked) return;
    // Once the mutex has been free, the sleeper is either waiting or past its last check.
    {
      const std::scoped_lock lock(mutex_);
    }
    wake_.notify_one();
  }

  [[nodiscard]] bool is_parked() const override { return state_.load() == State::parked; }
  /// Grows with each park, and is odd if the latest is timed.
  [[nodiscard]] std::uint64_t parks() const { return parks_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool has_finished() const override { return finished_.load(); }

  void join() override {
    if (native_.joinable()) native_.join();
  }

 private:
  enum class State : std::uint8_t { awake, parked, notified };

  std::atomic<State> state_{State::awake};
  std::atomic<bool> finished_{false};
  std::atomic<std::uint64_t> parks_{0};
  std::mutex mutex_;
  std::condition_variable wake_;
  std::thread native_;
};

/// Keeps a thread's record alive until its thread-local objects are gone.
class Residence {
 public:
  explicit Residence(std::shared_ptr<RealThread> thread) : thread_(std::move(thread)) {
    detail::locals.thread = thread_.get();
  }
  Residence(const Residence&) = delete;
  Residence& operator=(const Residence&) = delete;
  ~Residence() {
    detail::locals.thread = nullptr;
    thread_->mark_finished();
  }

 private:
  std::shared_ptr<RealThread> thread_;
};

void park_current(const Runtime& runtime, Instant deadline, bool is_timed) {
  const Duration patience = deadline == never ? Duration::max() : deadline - runtime.now();
  if (patience <= Duration::zero()) return;
  static_cast<RealThread&>(Thread::current()).park(patience, is_timed);
}

void spin_for(Duration duration) {
  for (const auto end = SteadyClock::now() + duration; SteadyClock::now() < end;) {
  }
}

}  // namespace

Thread& Thread::adopt() {
  thread_local const Residence residence(std::make_shared<RealThread>("caller"));
  if (detail::locals.thread == nullptr) {
    // The residence is gone: this is a destructor that runs as the thread or the program ends, such
    // as a global pool's. The record that it gets is never freed.
    thread_local auto* const last =
        new std::shared_ptr<Thread>(std::make_shared<RealThread>("caller"));
    detail::locals.thread = last->get();
  }
  return *detail::locals.thread;
}

RealRuntime::RealRuntime(int cores) : Runtime(false) { RealRuntime::set_cores(cores); }

Instant RealRuntime::now() const { return Instant(SteadyClock::now() - origin_); }

void RealRuntime::set_cores(int cores) {
  if (cores < 1) throw std::invalid_argument("a machine needs at least one core");
  cores_.store(cores);
}

std::shared_ptr<Thread> RealRuntime::start_thread(ThreadOptions options,
                                                  std::function<void()> body) {
  auto thread = std::make_shared<RealThread>(std::move(options.name));
  ++starting_;
  try {
    thread->start([this, thread, body = std::move(body)]() mutable {
      thread_local const Residence residence(thread);
      platform::prepare_thread(thread->name());
      {
        const std::scoped_lock lock(mutex_);
        running_.insert(thread.get());
        --starting_;
      }
      std::exchange(body, nullptr)();
      const std::scoped_lock lock(mutex_);
      running_.erase(thread.get());
    });
  } catch (const std::system_error& error) {
    --starting_;
    throw ThreadStartError("cannot start thread " + thread->name() + ": " + error.what());
  }
  return thread;
}

void RealRuntime::park(Instant deadline) { park_current(*this, deadline, deadline != never); }

void RealRuntime::idle(Instant deadline) { park_current(*this, deadline, false); }

/// Two passes that find every thread in the same park have a moment between them when all were.
RealRuntime::Motion RealRuntime::motion() {
  const std::scoped_lock lock(mutex_);
  std::array<std::uint64_t, 2> passes{};
  bool is_timed = false;
  for (std::uint64_t& total : passes) {
    for (const Thread* const thread : running_) {
      if (!thread->is_parked()) return Motion::moving;
      const std::uint64_t parks = static_cast<const RealThread*>(thread)->parks();
      total += parks;
      is_timed |= parks % 2 == 1;
    }
  }
  if (passes[0] != passes[1] || starting_.load() > 0) return Motion::moving;
  return is_timed ? Motion::waiting : Motion::still;
}

void RealRuntime::compute(Duration duration) {
  // Reading the thread's CPU time is a system call, which would swamp a very short computation.
  if (duration < 10us) {
    if (duration > Duration::zero()) spin_for(duration);
    return;
  }
  const Duration start = platform::thread_cpu_time();
  for (Duration left = duration; left > Duration::zero() && !is_aborted();
       left = duration - (platform::thread_cpu_time() - start)) {
    spin_for(std::min<Duration>(left, 500us));
  }
}

void RealRuntime::abort() {
  mark_aborted();
  const std::scoped_lock lock(mutex_);
  for (Thread* thread : running_) thread->unpark();
}

}  // namespace poolscope
