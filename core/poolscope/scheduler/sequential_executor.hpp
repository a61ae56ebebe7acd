#pragma once

#include <string>

#include "poolscope/scheduler/pool/borrowing_executor.hpp"

namespace poolscope {

/// Runs each task on whoever submits it, before the call returns. What an executed task throws
/// comes out of `execute`, as it would from a plain call.
class SequentialExecutor final : public detail::BorrowingExecutor {
 public:
  explicit SequentialExecutor(const std::string& name = {})
      : BorrowingExecutor(PoolKind::sequential, name) {}
  ~SequentialExecutor() override { close(); }

 private:
  void accept(Runnable&& task, const TaskOptions& options) override;
};

}  // namespace poolscope
