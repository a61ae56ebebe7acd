#include "poolscope/scenario/pools/fork_join_spec.hpp"

#include <algorithm>
#include <optional>

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/reader/reading.hpp"
#include "poolscope/scheduler/fork_join_pool.hpp"

namespace poolscope {
namespace {

class OpenForkJoin final : public OpenPool {
 public:
  explicit OpenForkJoin(const ForkJoinSpec& spec)
      : pool_(spec.name == common_pool_name
                  ? ForkJoinPool::common()
                  : own_.emplace(ForkJoinOptions{
                        .parallelism = spec.threads, .rules = spec.rules, .name = spec.name})) {
    change(spec);
  }

  Executor& executor() override { return pool_; }

  void change(const PoolSpec& spec) override {
    const auto& settings = static_cast<const ForkJoinSpec&>(spec);
    pool_.set_rules(settings.rules);
    pool_.set_parallelism(settings.threads);
  }

  [[nodiscard]] bool is_quiet() const override { return pool_.counters().running_threads == 0; }

 private:
  std::optional<ForkJoinPool> own_;
  ForkJoinPool& pool_;
};

}  // namespace

std::unique_ptr<PoolSpec> ForkJoinSpec::read(const Value& table, const Reading& reading) {
  auto spec = std::make_unique<ForkJoinSpec>();
  const bool is_common = table.require("name").name() == common_pool_name;
  spec->threads = is_common ? std::max(1, reading.cores - 1) : reading.cores;
  if (const auto threads = table.find("threads")) {
    spec->threads = threads->integer(1, limits::threads);
  }
  if (const auto order = table.find("order")) {
    spec->rules.order =
        order->choice<DequeOrder>({{"lifo", DequeOrder::lifo}, {"fifo", DequeOrder::fifo}});
  }
  if (const auto steal = table.find("steal")) {
    spec->rules.steal = steal->choice<StealPolicy>({{"oldest", StealPolicy::oldest},
                                                    {"half", StealPolicy::half},
                                                    {"newest", StealPolicy::newest},
                                                    {"off", StealPolicy::off}});
    if (spec->rules.steal == StealPolicy::newest && reading.engine == Engine::live) {
      steal->fail("\"newest\" works on the virtual clock only, not on real threads");
    }
  }
  if (const auto victim = table.find("victim")) {
    spec->rules.victim = victim->choice<VictimPolicy>(
        {{"random", VictimPolicy::random}, {"round-robin", VictimPolicy::round_robin}});
  }
  return spec;
}

std::unique_ptr<OpenPool> ForkJoinSpec::open() const {
  return std::make_unique<OpenForkJoin>(*this);
}

}  // namespace poolscope
