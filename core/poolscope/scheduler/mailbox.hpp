#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "poolscope/scheduler/pool/borrowing_executor.hpp"

namespace poolscope {

/// Runs its tasks one at a time, in order, on the threads of another executor, as an actor does. It
/// holds no thread while it is empty, and goes to the back of the host's queue after each task, so
/// that many mailboxes share a host fairly. The host must outlive it.
///
/// If the host refuses it a further turn, it keeps the thread that it has. If the host refuses or
/// throws away a turn while it has no thread, its waiting tasks are cancelled, and a submitter that
/// asked for that turn gets what the host threw.
class Mailbox final : public detail::BorrowingExecutor {
 public:
  explicit Mailbox(Executor& host, const std::string& name = {});
  ~Mailbox() override { close(); }

  [[nodiscard]] std::int64_t queued_tasks() const;

 private:
  class Turn;
  struct Letter {
    Runnable task;
    TaskId id;
  };

  void accept(Runnable&& task, const TaskOptions& options) override;
  std::vector<Runnable> withdraw() override;

  void take_turn();
  void run_next(Lock& lock);
  bool pass_on(Lock& lock);
  bool came_straight_back();
  void lose_turn();

  Executor& host_;
  Label label_;
  std::deque<Letter> letters_;
  /// Whether a turn is queued in the host or running. There is at most one.
  bool has_turn_ = false;
  /// The thread that is asking the host for the next turn, and where it learns that the turn came
  /// straight back to it, run or destroyed. Acting on that there and then would nest without end.
  Thread* asker_ = nullptr;
  bool* bounced_ = nullptr;
};

}  // namespace poolscope
