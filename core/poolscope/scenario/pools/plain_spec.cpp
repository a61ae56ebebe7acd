#include <type_traits>

#include "poolscope/scenario/pools/kinds.hpp"
#include "poolscope/scenario/pools/open_pool.hpp"
#include "poolscope/scheduler/sequential_executor.hpp"
#include "poolscope/scheduler/thread_pool.hpp"

// The kinds that have no settings.
namespace poolscope {
namespace {

template <class Pool>
class OpenPlain final : public OpenPool {
 public:
  explicit OpenPlain(const std::string& name) : pool_(name) {}

  Executor& executor() override { return pool_; }
  [[nodiscard]] bool may_borrow_caller() const override {
    return std::is_same_v<Pool, SequentialExecutor>;
  }

 private:
  Pool pool_;
};

template <class Pool>
class PlainSpec final : public PoolSpec {
 public:
  [[nodiscard]] std::unique_ptr<OpenPool> open() const override {
    return std::make_unique<OpenPlain<Pool>>(name);
  }
};

}  // namespace

std::unique_ptr<PoolSpec> read_sequential_pool(const Fields& /*fields*/,
                                               const Reading& /*reading*/) {
  return std::make_unique<PlainSpec<SequentialExecutor>>();
}

std::unique_ptr<PoolSpec> read_thread_per_task_pool(const Fields& /*fields*/,
                                                    const Reading& /*reading*/) {
  return std::make_unique<PlainSpec<ThreadPerTask>>();
}

}  // namespace poolscope
