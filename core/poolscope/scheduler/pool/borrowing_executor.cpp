#include "poolscope/scheduler/pool/borrowing_executor.hpp"

#include <algorithm>

namespace poolscope::detail {

bool BorrowingExecutor::is_quiescent() const {
  const Lock lock(mutex_);
  return open_work_ == 0;
}

void BorrowingExecutor::shutdown() {
  const Lock lock(mutex_);
  lifecycle_.advance(PoolPhase::shutting_down);
  terminate_if_done();
}

std::vector<Runnable> BorrowingExecutor::shutdown_now() {
  const Lock lock(mutex_);
  lifecycle_.advance(PoolPhase::stopping);
  std::vector<Runnable> tasks = withdraw();
  for (Thread* const thread : borrowed_) thread->interrupt();
  terminate_if_done();
  return tasks;
}

void BorrowingExecutor::close() {
  BorrowingExecutor::shutdown();
  lifecycle_.await_termination();
  // Whoever ended it may not have let go yet.
  const Lock lock(mutex_);
}

void BorrowingExecutor::check_running(const Label& label) {
  if (lifecycle_.is_running()) return;
  context_.record(event::Rejected{label, lifecycle_.id()});
  lifecycle_.throw_rejected(RejectionCause::shut_down);
}

void BorrowingExecutor::end_work() {
  --open_work_;
  terminate_if_done();
}

void BorrowingExecutor::borrow_thread() { borrowed_.push_back(&Thread::current()); }

void BorrowingExecutor::return_thread() {
  Thread& thread = Thread::current();
  borrowed_.erase(std::ranges::find(borrowed_, &thread));
  // The interrupt was meant for the task, not for whoever lent the thread.
  if (phase() == PoolPhase::stopping && std::ranges::count(borrowed_, &thread) == 0) {
    thread.clear_interrupt();
  }
}

void BorrowingExecutor::terminate_if_done() {
  if (open_work_ == 0 && !lifecycle_.is_running()) lifecycle_.advance(PoolPhase::terminated);
}

}  // namespace poolscope::detail
