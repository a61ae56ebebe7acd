#include "poolscope/scheduler/thread_pool.hpp"

#include "poolscope/scheduler/pool/dispatcher.hpp"

namespace poolscope {
namespace {

template <class Field, class Value>
void set(detail::Dispatcher& dispatcher, Field ThreadPoolOptions::* field, const Value& value) {
  dispatcher.reconfigure([&](ThreadPoolOptions& options) { options.*field = value; });
}

}  // namespace

ThreadPool::ThreadPool(const ThreadPoolOptions& options, ThreadPoolHooks hooks)
    : WorkerPool(Context::current(), PoolKind::thread_pool, options, std::move(hooks)) {
  if (options.prestart) prestart_all();
}

ThreadPoolOptions ThreadPool::options() const { return dispatcher()->options(); }

void ThreadPool::reconfigure(const ThreadPoolOptions& options) {
  dispatcher()->reconfigure([&](ThreadPoolOptions& current) { current = options; });
  if (options.prestart) prestart_all();
}

void ThreadPool::set_core(int core) { set(*dispatcher(), &ThreadPoolOptions::core, core); }

void ThreadPool::set_max(int max) { set(*dispatcher(), &ThreadPoolOptions::max, max); }

void ThreadPool::set_queue(std::optional<int> capacity) {
  set(*dispatcher(), &ThreadPoolOptions::queue, capacity);
}

void ThreadPool::set_order(QueueOrder order) {
  set(*dispatcher(), &ThreadPoolOptions::order, order);
}

void ThreadPool::set_keep_alive(Duration keep_alive) {
  set(*dispatcher(), &ThreadPoolOptions::keep_alive, keep_alive);
}

void ThreadPool::set_core_times_out(bool times_out) {
  set(*dispatcher(), &ThreadPoolOptions::core_times_out, times_out);
}

void ThreadPool::set_on_full(RejectionPolicy policy) {
  set(*dispatcher(), &ThreadPoolOptions::on_full, policy);
}

bool ThreadPool::prestart_one() { return dispatcher()->prestart(1) == 1; }

int ThreadPool::prestart_all() { return dispatcher()->prestart(ThreadPoolOptions::no_limit); }

// With no keep-alive, a worker never waits to be handed a second task.
ThreadPerTask::ThreadPerTask(const std::string& name)
    : WorkerPool(Context::current(), PoolKind::thread_per_task,
                 {.core = 0,
                  .max = ThreadPoolOptions::no_limit,
                  .queue = 0,
                  .keep_alive = Duration::zero(),
                  .name = name}) {}

CarrierPool::CarrierPool(int threads, const std::string& name)
    : WorkerPool(Context::current(), PoolKind::virtual_threads, {.core = threads, .name = name}) {}

void CarrierPool::set_threads(int threads) {
  dispatcher()->reconfigure(
      [&](ThreadPoolOptions& options) { options = ThreadPoolOptions::fixed(threads); });
}

}  // namespace poolscope
