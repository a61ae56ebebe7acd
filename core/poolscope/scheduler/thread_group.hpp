#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "poolscope/scheduler/context.hpp"

namespace poolscope {

/// Starts threads in a context and sees that each is joined. Safe to use from any thread.
class ThreadGroup {
 public:
  explicit ThreadGroup(Context& context = Context::current()) : context_(context) {}
  ThreadGroup(const ThreadGroup&) = delete;
  ThreadGroup& operator=(const ThreadGroup&) = delete;
  ~ThreadGroup() { join_all(); }

  /// Never switches threads, so the caller may hold a mutex. Throws `ThreadStartError`.
  std::shared_ptr<Thread> start(ThreadOptions options, std::function<void()> body);
  /// Also waits for threads that are started meanwhile.
  void join_all();

 private:
  Context& context_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Thread>> threads_;
  std::size_t sweep_at_ = 0;
};

}  // namespace poolscope
