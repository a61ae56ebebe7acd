#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "poolscope/scheduler/thread_group.hpp"

namespace poolscope {

/// The clocks of the world outside the machine: time-outs, back-offs and the ends of asynchronous
/// waits. They ring on one thread, which belongs to no pool. Any thread may set or cancel one.
class Alarms {
 public:
  struct Id {
    Instant due = never;
    std::uint64_t serial = 0;

    auto operator<=>(const Id&) const = default;
  };

  explicit Alarms(Runtime& runtime) : runtime_(runtime) {}

  /// Before any alarm is set. Once the runtime is aborted they are all dropped, and none rings.
  void start(ThreadGroup& threads);
  /// `ring` must not throw, and must not wait.
  Id set(Instant due, std::function<void()> ring);
  /// It may be ringing already.
  void cancel(const Id& id);

 private:
  using Pending = std::map<Id, std::function<void()>>;

  void serve();

  Runtime& runtime_;
  std::shared_ptr<Thread> thread_;
  std::mutex mutex_;
  Pending pending_;
  std::uint64_t serial_ = 0;
  /// The thread looks again no later than this.
  Instant next_look_;
  bool is_closed_ = false;
};

}  // namespace poolscope
