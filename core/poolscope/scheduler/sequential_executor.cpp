#include "poolscope/scheduler/sequential_executor.hpp"

#include "poolscope/scheduler/pool/running.hpp"

namespace poolscope {

void SequentialExecutor::accept(Runnable&& task, const TaskOptions& options) {
  Lock lock(mutex_);
  check_running(options.label);
  begin_work();
  borrow_thread();
  lock.unlock();
  const std::exception_ptr error =
      detail::run_in_place(context_, lifecycle_.id(), task, options.label);
  lock.lock();
  return_thread();
  end_work();
  if (error) std::rethrow_exception(error);
}

}  // namespace poolscope
