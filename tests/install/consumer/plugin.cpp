#include <poolscope/poolscope.hpp>

namespace {

int sum_in_a_pool() {
  const auto [a, b] = poolscope::ForkJoinPool(2).invoke(
      [] { return poolscope::join([] { return 1; }, [] { return 2; }); });
  return a + b;
}

}  // namespace

bool works_on_both_clocks() {
  poolscope::Context simulated(poolscope::VirtualRuntime::create());
  return sum_in_a_pool() == 3 && simulated.run(sum_in_a_pool) == 3;
}
