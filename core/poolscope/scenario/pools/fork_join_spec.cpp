#include "poolscope/scenario/pools/fork_join_spec.hpp"

#include <algorithm>
#include <atomic>
#include <optional>

#include "poolscope/scenario/pools/open_pool.hpp"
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
    child_first_.store(settings.fork == ForkJoinSpec::Fork::child_first);
    pool_.set_rules(settings.rules);
    pool_.set_parallelism(settings.threads);
  }

  [[nodiscard]] bool interrupts() const override { return false; }
  [[nodiscard]] bool forks_child_first() const override { return child_first_.load(); }

 private:
  std::atomic<bool> child_first_{false};
  std::optional<ForkJoinPool> own_;
  ForkJoinPool& pool_;
};

}  // namespace

std::unique_ptr<PoolSpec> ForkJoinSpec::read(const Fields& fields, const Reading& reading) {
  auto spec = std::make_unique<ForkJoinSpec>();
  const bool is_common = fields.get("name").name() == common_pool_name;
  spec->threads = is_common ? std::max(1, reading.cores - 1) : reading.cores;
  if (fields.has("threads")) spec->threads = fields.integer<int>("threads");
  spec->rules = {fields.choice<DequeOrder>("order"), fields.choice<StealPolicy>("steal"),
                 fields.choice<VictimPolicy>("victim")};
  if (spec->rules.steal == StealPolicy::newest && reading.engine == Engine::live) {
    fields.get("steal").fail("\"newest\" works on the virtual clock only, not on real threads");
  }
  spec->fork = fields.choice<Fork>("fork");
  return spec;
}

std::unique_ptr<OpenPool> ForkJoinSpec::open() const {
  return std::make_unique<OpenForkJoin>(*this);
}

}  // namespace poolscope
