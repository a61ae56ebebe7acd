#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "poolscope/scheduler/executor.hpp"
#include "poolscope/scheduler/pool/lifecycle.hpp"

namespace poolscope::detail {

/// The lifecycle of an executor that has no threads of its own. It terminates once it is shut down
/// and nothing that it has begun is still open.
class BorrowingExecutor : public Executor {
 public:
  /// Whether no task is queued or running.
  [[nodiscard]] bool is_quiescent() const;

  void shutdown() override;
  std::vector<Runnable> shutdown_now() override;
  bool await_termination(Duration timeout) override {
    return lifecycle_.await_termination(timeout);
  }
  [[nodiscard]] PoolPhase phase() const override { return lifecycle_.phase(); }
  [[nodiscard]] PoolId trace_id() const override { return lifecycle_.id(); }

 protected:
  using Lock = std::unique_lock<std::mutex>;

  BorrowingExecutor(PoolKind kind, const std::string& name)
      : context_(Context::current()), lifecycle_(context_, kind, name) {}

  /// Shuts down and waits, for the most derived destructor.
  void close();

  // The caller of each holds the mutex.
  /// Throws `Rejected` after a shutdown.
  void check_running(const Label& label);
  /// Holds off termination until the matching `end_work`.
  void begin_work() { ++open_work_; }
  void end_work();
  /// Lets `shutdown_now` interrupt the calling thread, until `return_thread`.
  void borrow_thread();
  void return_thread();
  /// Gives up the queued tasks, for `shutdown_now`.
  virtual std::vector<Runnable> withdraw() { return {}; }

  Context& context_;
  Lifecycle lifecycle_;
  mutable std::mutex mutex_;

 private:
  void terminate_if_done();

  int open_work_ = 0;
  std::vector<Thread*> borrowed_;
};

}  // namespace poolscope::detail
