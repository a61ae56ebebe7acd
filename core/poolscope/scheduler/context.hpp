#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "poolscope/runtime/runtime.hpp"
#include "poolscope/scheduler/outcome.hpp"
#include "poolscope/trace/recorder.hpp"

namespace poolscope {

class ForkJoinPool;
class ScheduledPool;

struct ContextOptions {
  /// Receives the context's events, and must outlive it. Without one, nothing is recorded.
  EventSink* sink = nullptr;
  /// Seeds the scheduler's own choices, such as victims.
  std::uint64_t seed = 1;
  /// Starting a thread beyond this many throws `ThreadStartError`.
  std::optional<int> max_threads{};
  /// Gets the exception of a task that nobody can wait for. The default writes to standard error.
  std::function<void(std::exception_ptr)> on_uncaught{};
  /// The default is one less than the cores, and at least one.
  std::optional<int> common_parallelism{};
};

/// A runtime with all that runs on it: the recorder, the thread limit, the common pool and the
/// timer. A pool belongs to the context of the thread that makes it, and must be destroyed before
/// that context.
class Context {
 public:
  explicit Context(std::unique_ptr<Runtime> runtime, ContextOptions options = {});
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// The context that started the calling thread, else the process's own, on real threads.
  static Context& current() {
    return detail::locals.context ? *detail::locals.context : process_default();
  }

  /// Runs `body` on a new thread of this context and returns its result or throws its exception.
  template <class Body>
  detail::ResultOf<Body&> run(Body&& body) {
    detail::Outcome<detail::ResultOf<Body&>> outcome;
    start_thread({.name = "main", .external = true}, [&] { outcome.capture(body); })->join();
    return outcome.take();
  }

  /// An exception that leaves the body goes to `report_uncaught`. The caller joins the thread.
  std::shared_ptr<Thread> start_thread(ThreadOptions options, std::function<void()> body);
  void set_max_threads(int limit) { max_threads_.store(limit); }

  /// Makes computing, sleeping and every interruptible wait on its threads throw `Aborted`.
  void abort() { runtime_->abort(); }
  void report_uncaught(std::exception_ptr error) const noexcept;

  /// Has `common_parallelism` workers, and ignores requests to shut down.
  ForkJoinPool& common_pool();
  /// One thread, started on first use, for time-outs and other brief tasks. A cancelled task leaves
  /// its queue at once, and one that is not yet due when the context ends is cancelled. It ignores
  /// requests to shut down.
  ScheduledPool& timer();

  [[nodiscard]] Runtime& runtime() const { return *runtime_; }
  /// Null if nothing is recorded.
  [[nodiscard]] Recorder* recorder() const { return recorder_.get(); }
  [[nodiscard]] std::uint64_t seed() const { return options_.seed; }
  /// 1, 2, 3, and so on, for pools that were given no name.
  int next_pool_number() { return ++pools_; }

  template <class What>
  void record(const What& what) const {
    if (recorder_) recorder_->record(what);
  }
  [[nodiscard]] TaskId new_task() const { return recorder_ ? recorder_->new_task() : TaskId::none; }
  /// Gives a new pool its id, and records it.
  PoolId open_pool(std::string_view name, PoolKind kind);
  /// Gives a new semaphore its id, and records it.
  SemaphoreId open_semaphore(std::string_view name);
  [[nodiscard]] NameId intern(std::string_view text, NameForm form = NameForm::plain) const {
    return recorder_ ? recorder_->names().intern(text, form) : NameId::none;
  }

 private:
  class SharedTimer;

  static Context& process_default();

  std::unique_ptr<Runtime> runtime_;
  ContextOptions options_;
  std::unique_ptr<Recorder> recorder_;
  std::atomic<int> max_threads_;
  std::atomic<int> threads_{0};
  std::atomic<int> pools_{0};
  std::atomic<std::uint32_t> semaphores_{0};
  std::once_flag common_once_;
  std::unique_ptr<ForkJoinPool> common_;
  std::once_flag timer_once_;
  std::unique_ptr<SharedTimer> timer_;
  /// A task of either may be making the other while the destructor looks.
  std::atomic<bool> has_common_{false};
  std::atomic<bool> has_timer_{false};
};

}  // namespace poolscope
