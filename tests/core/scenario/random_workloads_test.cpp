#include <fmt/format.h>

#include "poolscope/analysis/recording.hpp"
#include "poolscope/runtime/random.hpp"
#include "scenario_support/scenarios.hpp"
#include "support/trace_checker.hpp"

namespace poolscope::testing {
namespace {

/// Writes a small scenario that uses whatever its seed picks.
class ScenarioMaker {
 public:
  ScenarioMaker(std::uint64_t seed, Engine engine) : seed_(seed), random_(seed), engine_(engine) {}

  std::string make() {
    std::string text = fmt::format("seed = {}\n[machine]\ncores = {}\n", seed_, number(1, 6));
    text +=
        fmt::format("overheads = '{}'\ntime_slice = '100us'\n", pick({"jvm", "native", "none"}));
    for (const char* pool : {"a", "b"}) {
      text += fmt::format("[[pool]]\nname = '{}'\nkind = 'fork-join'\n", pool);
      for (int setting = 0; setting < 4; ++setting) text += pool_setting(setting) + "\n";
    }
    for (const char* job : {"x", "y"}) {
      text +=
          fmt::format("[[job]]\nname = '{}'\npool = '{}'\n", job, pick({"a", "a", "b", "common"}));
      text += "arrive = " + arrival() + "\nsteps = [" + step(2);
      text += ", " + step(1) + "]\n";
    }
    for (std::size_t left = number(0, 4); left > 0; --left) text += action();
    return text;
  }

 private:
  std::size_t number(std::size_t least, std::size_t most) {
    return least + random_.below(most - least + 1);
  }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_.below(choices.size())];
  }

  std::string time() { return pick({"'0s'", "'20us'", "'150us'", "{ exp = '40us' }"}); }

  std::string pool_setting(std::size_t which) {
    if (which == 0) return fmt::format("threads = {}", number(1, 8));
    if (which == 1) return "order = " + pick({"'lifo'", "'fifo'"});
    if (which == 2) return "victim = " + pick({"'random'", "'round-robin'"});
    return "steal = " + pick({"'oldest'", "'oldest'", "'half'", "'off'",
                              engine_ == Engine::sim ? "'newest'" : "'half'"});
  }

  std::string arrival() {
    const std::string pattern = pick({"", ", every = '300us'", ", poisson = '3/ms'"});
    return fmt::format("{{ count = {}{} }}", number(1, 4), pattern);
  }

  std::string step(int depth) {
    switch (random_.below(depth > 0 ? 6 : 2)) {
      case 0:
        return "{ cpu = " + time() + " }";
      case 1: {
        const std::string managed = pick({"false", "false", "true"});
        return fmt::format("{{ io = {}, managed = {} }}", time(), managed);
      }
      case 2: {
        const std::size_t n = number(0, 5);
        return fmt::format("{{ fib = {}, strand = {} }}", n, time());
      }
      default: {
        std::string text = fmt::format("{{ split = {}", number(0, 9));
        text += fmt::format(", threshold = {}", number(1, 3));
        text += ", join = " + pick({"true", "true", "false"});
        return text + ", each = " + step(depth - 1) + " }";
      }
    }
  }

  std::string action() {
    const std::string head = fmt::format("[[action]]\nat = '{}us'\n", number(0, 1500));
    if (random_.below(2) == 0) return head + "set.pool.a." + pool_setting(number(0, 3)) + "\n";
    const std::string cores = fmt::format("set.machine.cores = {}", number(1, 6));
    return head +
           pick({"submit = 'x'", "cancel = 'y'", "shutdown = 'a'", "shutdown_now = 'a'", cores}) +
           "\n";
  }

  std::uint64_t seed_;
  RandomStream random_;
  Engine engine_;
};

void check_workloads(Engine engine, std::uint64_t count) {
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    const std::string toml = ScenarioMaker(seed, engine).make();
    SCOPED_TRACE(toml);
    const auto scenario = scenario_of(toml, engine);
    Recording recording(scenario);
    ASSERT_EQ(run_to_end(scenario, recording), RunOutcome::finished);

    TraceChecker checker(engine == Engine::sim ? TraceChecker::Clock::is_virtual
                                               : TraceChecker::Clock::real);
    recording.trace().find(0, UINT64_MAX, [&](const Event& event) {
      checker.consume({&event, 1});
      return false;
    });
    ASSERT_THAT(checker.faults(), ::testing::IsEmpty());

    const Report report = recording.report(RunOutcome::finished);
    for (const JobReport& job : report.jobs) ASSERT_EQ(job.unfinished(), 0);
    ASSERT_GE(report.makespan, report.span);
    if (engine == Engine::sim) {
      ASSERT_EQ(to_json(run_for_report(scenario)), to_json(report));
    }
  }
}

TEST(RandomWorkloadsVirtual, KeepEveryRuleAndRepeatExactly) { check_workloads(Engine::sim, 500); }

TEST(RandomWorkloadsReal, KeepEveryRule) { check_workloads(Engine::live, 100); }

}  // namespace
}  // namespace poolscope::testing
