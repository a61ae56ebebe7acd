#include "poolscope/runtime/virtual_runtime.hpp"

#include <algorithm>
#include <boost/intrusive/list.hpp>
#include <cassert>
#include <list>
#include <system_error>
#include <vector>

#include "poolscope/runtime/agenda.hpp"
#include "poolscope/runtime/random.hpp"

namespace poolscope::detail {

class VirtualMachine final : public VirtualRuntime {
  using State = VirtualThread::State;

 public:
  explicit VirtualMachine(const VirtualOptions& options) : stack_size_(options.stack_size) {
    if (stack_size_ < Fiber::smallest_stack) {
      throw std::invalid_argument("a stack needs at least " +
                                  std::to_string(Fiber::smallest_stack) + " bytes");
    }
    set_cores(options.cores);
    set_costs(options.overheads, options.time_slice);
    if (options.shuffle_seed) shuffle_.emplace(*options.shuffle_seed);
  }

  [[nodiscard]] Instant now() const override { return now_; }
  [[nodiscard]] int cores() const override { return static_cast<int>(cores_); }
  void observe_cores(const CoreObserver& observer) override { observer_ = observer; }

  void set_cores(int cores) override {
    if (cores < 1) throw std::invalid_argument("a machine needs at least one core");
    cores_ = static_cast<std::size_t>(cores);
    grant_free_cores();
  }

  void set_costs(const Overheads& overheads, Duration time_slice) override {
    if (time_slice <= Duration::zero())
      throw std::invalid_argument("a time slice must be positive");
    overheads_ = overheads;
    time_slice_ = time_slice;
  }

  std::shared_ptr<Thread> start_thread(ThreadOptions options, std::function<void()> body) override {
    auto thread = std::make_shared<VirtualThread>(*this, std::move(options.name));
    thread->fiber = take_fiber(thread->name());
    const auto entry = threads_.insert(threads_.end(), thread);
    thread->fiber->assign([this, entry, body = std::move(body)]() mutable {
      locals.thread = entry->get();
      std::exchange(body, nullptr)();
      ended_.splice(ended_.end(), threads_, entry);
    });
    schedule(*thread, options.external ? now_ : after(now_, overheads_.thread_start));
    return thread;
  }

  void park(Instant deadline) override {
    VirtualThread& self = running();
    // The clock can reach `never` itself, and a wait with no deadline has not timed out even then.
    if (std::exchange(self.permit, false) || (deadline <= now_ && deadline != never)) return;
    release_core(self);
    if (deadline != never) {
      pass_time(self, State::parked, deadline);
      return;
    }
    self.state = State::parked;
    self.fiber->suspend();
  }

  void unpark(VirtualThread& thread) {
    if (thread.state != State::parked) {
      thread.permit = true;
      return;
    }
    thread.state = State::delayed;
    const Instant awake = after(now_, overheads_.wake_up);
    if (thread.agenda_index == VirtualThread::unscheduled || awake < thread.due) {
      schedule(thread, awake);
    }
  }

  void hurry(Thread& thread) override {
    auto& target = static_cast<VirtualThread&>(thread);
    if (target.state != State::parked) {
      target.permit = true;
      return;
    }
    target.state = State::delayed;
    agenda_.schedule(target, now_, --first_rank_);
  }

  void compute(Duration duration) override {
    VirtualThread& self = running();
    if (duration <= Duration::zero() || is_aborted()) {
      offer_switch(self);
    } else if (self.has_core) {
      pass_time(self, State::computing, after(now_, duration));
    } else if (holders_.size() < cores_) {
      pass_time(self, State::computing, after(seat(self), duration));
    } else {
      await_core(self, duration);
      self.fiber->suspend();
    }
  }

  void charge(Overhead overhead) override {
    compute(overhead == Overhead::fork ? overheads_.fork : overheads_.steal);
  }

  void take_turn(QueueTurns& turns) override {
    if (overheads_.queue_lock == Duration::zero() || is_aborted()) {
      offer_switch(running());
      return;
    }
    turns.free_at = after(std::max(now_, turns.free_at), overheads_.queue_lock);
    pass_time(running(), State::delayed, turns.free_at);
  }

  void abort() override {
    mark_aborted();
    overheads_ = {};
    core_queue_.clear_and_dispose([this](VirtualThread* thread) {
      if (observer_) observer_(*thread, false);
    });
    for (const auto& thread : threads_) {
      thread->permit = true;
      if (thread->state == State::running) continue;
      thread->state = State::delayed;
      schedule(*thread, now_);
    }
  }

  Pause advance(Instant horizon, std::size_t steps) override {
    assert(running_ == nullptr);
    horizon_ = horizon;
    for (steps_left_ = steps; steps_left_ > 0;) {
      if (agenda_.empty()) return Pause::idle;
      const Instant preemption = next_preemption();
      const Instant due = agenda_.next_due();
      if (std::min(preemption, due) > horizon) return Pause::horizon;
      --steps_left_;
      now_ = std::min(preemption, due);
      if (preemption < due) {
        preempt(holders_.front());
      } else {
        dispatch(agenda_.front());
      }
    }
    return Pause::budget;
  }

  void skip_to(Instant time) override {
    now_ = std::max(now_, std::min({time, agenda_.next_due(), next_preemption()}));
  }

  void join(VirtualThread& thread) {
    if (running_ != nullptr) {
      thread.joiner = running_->shared_from_this();
      while (!thread.has_finished()) park(never);
      return;
    }
    while (!thread.has_finished()) {
      if (advance(never, 1) != Pause::idle) continue;
      if (is_aborted()) throw std::logic_error("thread " + thread.name() + " can never end");
      abort();
    }
  }

 private:
  using CoreList = boost::intrusive::list<
      VirtualThread,
      boost::intrusive::member_hook<VirtualThread, boost::intrusive::list_member_hook<>,
                                    &VirtualThread::core_hook>>;

  VirtualThread& running() {
    if (running_ == nullptr) {
      throw std::logic_error("on the virtual clock, only the runtime's own threads can wait");
    }
    return *running_;
  }

  std::unique_ptr<Fiber> take_fiber(const std::string& name) {
    if (idle_fibers_.empty()) {
      try {
        return std::make_unique<Fiber>(stack_size_);
      } catch (const std::system_error& error) {
        throw ThreadStartError("cannot start thread " + name + ": " + error.what());
      }
    }
    auto fiber = std::move(idle_fibers_.back());
    idle_fibers_.pop_back();
    return fiber;
  }

  void schedule(VirtualThread& thread, Instant due) {
    agenda_.schedule(thread, due,
                     shuffle_ ? static_cast<std::int64_t>((*shuffle_)() >> 1) : ++last_rank_);
  }

  void dispatch(VirtualThread& thread) {
    agenda_.cancel(thread);
    thread.state = State::running;
    running_ = &thread;
    thread.fiber->resume();
    running_ = nullptr;
    if (!thread.fiber->is_idle()) return;
    thread.state = State::finished;
    release_core(thread);
    idle_fibers_.push_back(std::move(thread.fiber));
    if (const auto joiner = std::move(thread.joiner)) joiner->unpark();
    ended_.clear();
  }

  void pass_time(VirtualThread& self, State state, Instant until) {
    // When nothing else can happen first, moving the clock is all that a switch would achieve.
    // A shuffle draws a number for each switch, so there the budget must not decide on one.
    if (!shuffle_ && steps_left_ > 0 && until <= horizon_ && until < agenda_.next_due() &&
        until < next_preemption()) {
      --steps_left_;
      now_ = until;
      return;
    }
    self.state = state;
    schedule(self, until);
    self.fiber->suspend();
  }

  /// Even a thread that uses no time must let the host stop it.
  void offer_switch(VirtualThread& self) {
    if (shuffle_) {
      schedule(self, now_);
    } else if (steps_left_ == 0) {
      agenda_.schedule(self, now_, --first_rank_);
    } else {
      --steps_left_;
      return;
    }
    self.fiber->suspend();
  }

  /// Gives the thread a core, and returns when its own work starts there.
  Instant seat(VirtualThread& thread) {
    thread.has_core = true;
    thread.slice_start = after(now_, overheads_.context_switch);
    holders_.push_back(thread);
    return thread.slice_start;
  }

  void await_core(VirtualThread& thread, Duration work) {
    thread.state = State::awaiting_core;
    thread.work_left = work;
    core_queue_.push_back(thread);
    if (observer_) observer_(thread, true);
  }

  void unseat(VirtualThread& thread) {
    thread.has_core = false;
    holders_.erase(holders_.iterator_to(thread));
  }

  void release_core(VirtualThread& thread) {
    if (!thread.has_core) return;
    unseat(thread);
    grant_free_cores();
  }

  void grant_free_cores() {
    while (!core_queue_.empty() && holders_.size() < cores_) {
      VirtualThread& next = core_queue_.front();
      core_queue_.pop_front();
      next.state = State::computing;
      schedule(next, after(seat(next), next.work_left));
      if (observer_) observer_(next, false);
    }
  }

  /// Slices end only while somebody waits, so an uncontended computation is one event.
  [[nodiscard]] Instant next_preemption() const {
    if (holders_.size() > cores_) return now_;
    if (core_queue_.empty()) return never;
    return std::max(now_, after(holders_.front().slice_start, time_slice_));
  }

  void preempt(VirtualThread& thread) {
    unseat(thread);
    if (thread.state == State::computing) {
      agenda_.cancel(thread);
      await_core(thread, thread.due - std::max(now_, thread.slice_start));
    }
    grant_free_cores();
  }

  std::size_t stack_size_;
  std::size_t cores_ = 1;
  Overheads overheads_;
  Duration time_slice_{};
  CoreObserver observer_;

  Instant now_;
  Instant horizon_;
  std::size_t steps_left_ = 0;
  Agenda agenda_;
  std::int64_t first_rank_ = 0;
  std::int64_t last_rank_ = 0;
  std::optional<RandomStream> shuffle_;

  std::vector<std::unique_ptr<Fiber>> idle_fibers_;
  std::list<std::shared_ptr<VirtualThread>> threads_;
  /// Keeps a thread alive from the end of its body until the host is back on its own stack.
  std::list<std::shared_ptr<VirtualThread>> ended_;
  VirtualThread* running_ = nullptr;
  CoreList holders_;  // longest on its core first
  CoreList core_queue_;
};

void VirtualThread::unpark() {
  if (!has_finished()) machine.unpark(*this);
}

void VirtualThread::join() {
  if (!has_finished()) machine.join(*this);
}

}  // namespace poolscope::detail

std::unique_ptr<poolscope::VirtualRuntime> poolscope::VirtualRuntime::create(
    const VirtualOptions& options) {
  return std::make_unique<detail::VirtualMachine>(options);
}
