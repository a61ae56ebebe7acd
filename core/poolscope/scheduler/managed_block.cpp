#include "poolscope/scheduler/managed_block.hpp"

#include "poolscope/scheduler/fork_join/crew.hpp"

namespace poolscope {

ManagedBlock::ManagedBlock() {
  detail::Worker* const worker = detail::locals.worker;
  if (worker == nullptr || !worker->is_counted()) return;
  worker->crew().begin_blocking(*worker);
  worker_ = worker;
}

ManagedBlock::~ManagedBlock() {
  if (worker_ != nullptr) worker_->crew().end_blocking(*worker_);
}

}  // namespace poolscope
