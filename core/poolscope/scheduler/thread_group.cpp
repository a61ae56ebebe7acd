#include "poolscope/scheduler/thread_group.hpp"

namespace poolscope {

std::shared_ptr<Thread> ThreadGroup::start(ThreadOptions options, std::function<void()> body) {
  const std::scoped_lock lock(mutex_);
  if (threads_.size() >= sweep_at_) {
    std::erase_if(threads_, [](const auto& thread) {
      if (!thread->has_finished()) return false;
      thread->join();
      return true;
    });
    sweep_at_ = 2 * threads_.size() + 4;
    threads_.reserve(sweep_at_);
  }
  return threads_.emplace_back(context_.start_thread(std::move(options), std::move(body)));
}

void ThreadGroup::join_all() {
  for (std::unique_lock lock(mutex_); !threads_.empty(); lock.lock()) {
    const std::shared_ptr<Thread> thread = std::move(threads_.back());
    threads_.pop_back();
    lock.unlock();
    thread->join();
  }
}

}  // namespace poolscope
