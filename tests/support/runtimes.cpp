#include "support/runtimes.hpp"

#include <optional>

#include "poolscope/runtime/real_runtime.hpp"
#include "poolscope/runtime/virtual_runtime.hpp"
#include "poolscope/scheduler/waiting.hpp"
#include "support/trace_checker.hpp"

namespace poolscope::testing {
namespace {

constexpr std::uint64_t virtual_seeds = 24;

std::optional<Log<std::exception_ptr>> uncaught;

void run_in(std::unique_ptr<Runtime> runtime, std::uint64_t seed, TraceChecker* checker,
            const std::function<void()>& body) {
  uncaught.emplace();
  {
    Context context(std::move(runtime),
                    {.sink = checker, .seed = seed, .on_uncaught = [](std::exception_ptr error) {
                       uncaught->add(error);
                     }});
    context.run(body);
    EXPECT_FALSE(context.runtime().is_aborted()) << "every thread was parked for good";
  }
  if (checker != nullptr) {
    EXPECT_THAT(checker->faults(), ::testing::IsEmpty());
  }
}

}  // namespace

void run_on_real_threads(const std::function<void()>& body) {
  run_in(std::make_unique<RealRuntime>(test_cores), 1, nullptr, body);
  SCOPED_TRACE("recorded");
  TraceChecker checker(TraceChecker::Clock::real);
  run_in(std::make_unique<RealRuntime>(test_cores), 2, &checker, body);
}

void run_on_virtual_clock(const std::function<void()>& body) {
  for (std::uint64_t seed = 0; seed < virtual_seeds && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    TraceChecker checker(TraceChecker::Clock::is_virtual);
    run_in(VirtualRuntime::create({.cores = test_cores,
                                   .overheads = seed % 2 == 1 ? Overheads::jvm() : Overheads{},
                                   .stack_size = std::size_t{32} << 20,
                                   .shuffle_seed = seed}),
           seed, &checker, body);
  }
}

bool eventually(const std::function<bool()>& condition) {
  Runtime& runtime = Context::current().runtime();
  const Instant deadline = runtime.now() + 30s;
  while (!condition()) {
    if (runtime.now() > deadline) return false;
    runtime.park(runtime.now() + 100us);
  }
  return true;
}

std::vector<std::exception_ptr> uncaught_exceptions() { return uncaught->entries(); }

}  // namespace poolscope::testing
