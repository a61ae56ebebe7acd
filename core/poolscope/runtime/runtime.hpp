#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "poolscope/runtime/thread.hpp"
#include "poolscope/runtime/time.hpp"

namespace poolscope {

class ThreadStartError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct ThreadOptions {
  std::string name{};
  /// The thread stands for something beyond the machine, such as its clients: starting it costs no
  /// virtual time, and it does not count towards a context's thread limit.
  bool external = false;
};

enum class Overhead : std::uint8_t { fork, steal };

/// When a shared queue's lock is next free, on the virtual clock.
struct QueueTurns {
  Instant free_at;
};

/// Threads and time, real or virtual. The scheduler calls it on slow paths only.
///
/// `park`, `compute`, `charge` and `take_turn` may switch fibers: never call them holding a mutex.
class Runtime {
 public:
  /// Told when a thread starts (true) or stops (false) waiting for a core.
  using CoreObserver = std::function<void(Thread&, bool waiting)>;

  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  virtual ~Runtime() = default;

  /// Whether threads are fibers that take turns, so that spinning would wait for ever.
  [[nodiscard]] bool is_virtual() const { return is_virtual_; }
  [[nodiscard]] virtual Instant now() const = 0;
  [[nodiscard]] virtual int cores() const = 0;
  virtual void set_cores(int cores) = 0;

  /// The body must not throw. The caller joins the thread before the runtime is destroyed.
  /// Throws `ThreadStartError`.
  virtual std::shared_ptr<Thread> start_thread(ThreadOptions options,
                                               std::function<void()> body) = 0;
  /// Waits for `Thread::unpark` or the deadline. It may also return for no reason.
  virtual void park(Instant deadline) = 0;
  /// Parks a worker that has nothing to do, and will only retire at the deadline.
  virtual void idle(Instant deadline) { park(deadline); }
  /// Uses that much processor time, or less if the runtime is aborted.
  virtual void compute(Duration duration) = 0;

  // Real threads pay these costs by doing the work, so only the virtual clock overrides them.
  virtual void charge(Overhead /*overhead*/) {}
  virtual void take_turn(QueueTurns& /*turns*/) {}
  virtual void observe_cores(const CoreObserver& /*observer*/) {}

  /// Cuts every `compute` short from now on, and unparks the threads that it started.
  virtual void abort() = 0;
  [[nodiscard]] bool is_aborted() const { return aborted_.load(); }

 protected:
  explicit Runtime(bool is_virtual) : is_virtual_(is_virtual) {}
  void mark_aborted() { aborted_.store(true); }

 private:
  bool is_virtual_;
  std::atomic<bool> aborted_{false};
};

}  // namespace poolscope
