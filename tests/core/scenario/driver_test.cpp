#include "core/scenario/toml_pieces.hpp"

namespace poolscope::testing {
namespace {

constexpr const char* uneven_split =
    "{ split = 1024, threshold = 8, each = { cpu = '1ms' }, skew = { first = 0.25, times = 5 } }";

int arrivals(const std::string& toml) {
  return static_cast<int>(report_of(toml).jobs.at(0).arrived);
}

TEST(StepsVirtual, FibOfFourHasSeventeenStrandsAndASpanOfEight) {
  const Report report = report_of(one_job(8, once, "{ fib = 4, strand = '1ms' }"));
  EXPECT_EQ(report.work_s, 0.017);
  EXPECT_EQ(report.span, 8ms);
  EXPECT_EQ(report.makespan, 8ms);
  EXPECT_GT(report.pools.at(0).steals, 0);
}

TEST(StepsVirtual, StealingSpreadsAnUnevenSplit) {
  const Report report = report_of(one_job(4, once, uneven_split));
  EXPECT_EQ(report.work_s, 2.048);
  EXPECT_EQ(report.span, 40ms);
  EXPECT_GE(report.makespan, 512ms);
  EXPECT_LT(report.makespan, 580ms);
}

TEST(StepsVirtual, DivideAndMergeCostPerItemAtEachLevel) {
  const Report report = report_of(one_job(
      8, once,
      "{ split = 8, threshold = 2, each = { cpu = '1ms' }, divide = '1ms', merge = '2ms' }"));
  EXPECT_EQ(report.work_s, 0.056);
  EXPECT_EQ(report.span, 38ms);
}

TEST(StepsVirtual, WithoutAJoinTheRequestEndsBeforeItsForks) {
  const Report report =
      report_of(one_job(1, once, "{ split = 4, each = { io = '1s' }, join = false }"));
  EXPECT_EQ(report.jobs.at(0).latency->max, 1);
  EXPECT_EQ(report.makespan, 4s);
}

TEST(StepsVirtual, AnItemMayBeAnySteps) {
  const Report report =
      report_of(one_job(2, once,
                        "{ split = 4, threshold = 2, skew = { first = 0.25, times = 3 }, "
                        "each = [{ io = '1ms' }, { fib = 2, strand = '1ms' }] }"));
  EXPECT_EQ(report.work_s, 0.036);
}

TEST(StepsVirtual, ManagedBlockingBringsInSpares) {
  const char* const arrive = "{ every = '40ms', count = 6 }";
  EXPECT_EQ(report_of(one_job(2, arrive, "{ io = '1s' }")).makespan, 3040ms);
  EXPECT_EQ(report_of(one_job(2, arrive, "{ io = '1s', managed = true }")).makespan, 1200ms);
}

TEST(StepsVirtual, FewerCoresThanWorkersShareTheTime) {
  const Report report = report_of(one_job(8, "{ count = 8 }", "{ cpu = '30ms' }",
                                          action("0s", "set = { 'machine.cores' = 2 }")));
  EXPECT_EQ(report.makespan, 120ms);
  EXPECT_GT(report.jobs.at(0).latency->p50, 0.11);
}

TEST(StepsVirtual, RandomWorkIsTheSameWhoeverRunsItAndHoweverItIsSplit) {
  const auto work = [](int threads, int threshold, int seed) {
    return report_of("seed = " + std::to_string(seed) + "\n" +
                     one_job(threads, "{ poisson = '50/s', count = 20 }",
                             "{ split = 50, each = { cpu = { median = '1ms', p99 = '9ms' } }, "
                             "threshold = " +
                                 std::to_string(threshold) + " }"))
        .work_s;
  };
  EXPECT_EQ(work(1, 50, 1), work(7, 3, 1));
  EXPECT_NE(work(1, 50, 1), work(1, 50, 2));
}

TEST(StepsVirtual, DistributionsHaveTheirStatedShape) {
  const auto latency = [](const std::string& time) {
    return *report_of(one_job(1, "{ every = '1min', count = 20000 }", "{ io = " + time + " }"))
                .jobs.at(0)
                .latency;
  };
  EXPECT_NEAR(latency("{ exp = '40ms' }").mean, 0.040, 0.001);
  EXPECT_NEAR(latency("{ uniform = ['1s', '2s'] }").p95, 1.95, 0.015);
  const TimeSummary skewed = latency("{ median = '10ms', p99 = '200ms' }");
  EXPECT_NEAR(skewed.p50, 0.010, 0.0005);
  EXPECT_NEAR(skewed.p99, 0.200, 0.02);
}

TEST(ArrivalsVirtual, EachPatternSendsWhatItSays) {
  EXPECT_EQ(arrivals(one_job(1, "{ every = '10ms', for = '5s' }", "")), 500);
  EXPECT_EQ(arrivals("load = 3\n" + one_job(1, "{ every = '10ms', for = '5s' }", "")), 1500);
  EXPECT_EQ(arrivals(one_job(1, "[{ count = 6 }, { at = '1s', count = 2 }]", "")), 8);
  EXPECT_NEAR(arrivals(one_job(1, "{ poisson = '200/s', for = '50s' }", "")), 10'000, 300);
  const std::string ramp = one_job(1, "{ poisson = ['0/s', '400/s'], for = '50s' }", "");
  EXPECT_NEAR(arrivals(ramp), 10'000, 300);
  EXPECT_NEAR(arrivals("warmup = '25s'\n" + ramp), 7500, 300);
  EXPECT_NEAR(arrivals(one_job(1, "{ poisson = ['400/s', '0/s'], for = '50s' }", "")), 10'000, 300);
}

TEST(ActionsVirtual, ResizingActsOnAJobThatIsRunning) {
  const auto makespan = [](int before, int after) {
    return report_of(one_job(before, once, uneven_split,
                             action("200ms", "set.pool.p.threads = " + std::to_string(after))))
        .makespan;
  };
  EXPECT_THAT(makespan(1, 8), ::testing::AllOf(::testing::Gt(430ms), ::testing::Lt(520ms)));
  EXPECT_THAT(makespan(4, 1), ::testing::AllOf(::testing::Gt(1300ms), ::testing::Lt(1450ms)));
}

TEST(ActionsVirtual, AStepOrARateCanChangeMidRun) {
  const std::string steady = one_job(9, "{ every = '1s', for = '10s' }", "{ io = '1s' }");
  EXPECT_EQ(report_of(steady + action("5s", "set = { 'job.j.steps.0.io' = '3s' }")).work_s, 20);
  EXPECT_EQ(arrivals(steady + action("5s", "set = { load = 2 }")), 15);
  EXPECT_EQ(arrivals(steady + action("5s", "set = { 'job.j.arrive' = [] }")), 5);
  EXPECT_EQ(
      arrivals(steady + action("20s", "set = { 'job.j.arrive' = { at = '20s', count = 3 } }")), 13);
}

TEST(ActionsVirtual, EveryRequestEndsUnderExactlyOneOutcome) {
  const std::string steady = one_job(1, "{ every = '1s', count = 6 }", "{ io = '10s' }");
  const auto outcomes = [&](const std::string& what) {
    const JobReport job = report_of(steady + action("3.5s", what)).jobs.at(0);
    return std::vector{job.completed, job.cancelled, job.rejected, job.unfinished()};
  };
  using ::testing::ElementsAre;
  EXPECT_THAT(outcomes("submit = 'j'\ncount = 2"), ElementsAre(8, 0, 0, 0));
  EXPECT_THAT(outcomes("cancel = 'j'"), ElementsAre(2, 4, 0, 0));
  EXPECT_THAT(outcomes("shutdown = 'p'"), ElementsAre(4, 0, 2, 0));
  EXPECT_THAT(outcomes("shutdown_now = 'p'"), ElementsAre(0, 4, 2, 0));
}

TEST(RunVirtual, PastTheEndOfTheClockIsAnErrorAndNotAWrongAnswer) {
  EXPECT_THAT([] { report_of(one_job(1, "{ count = 100 }", "{ io = '80000h' }")); },
              ::testing::ThrowsMessage<ScenarioError>(::testing::HasSubstr("250 years")));
}

void expect_to_stop_at_once(Engine engine) {
  for (const char* steps : {"{ fib = 40 }", "{ split = 9999, each = { cpu = '1h' } }",
                            "{ split = 9999, each = { io = '1h' } }"}) {
    const auto scenario = scenario_of(one_job(4, "{ every = '1ms', count = 5 }", steps), engine);
    int asked = 0;
    const Report report =
        run_for_report(scenario, [&] { return ++asked > (engine == Engine::sim ? 0 : 2); });
    EXPECT_EQ(report.outcome, RunOutcome::stopped);
    EXPECT_EQ(report.jobs.at(0).unfinished(), report.jobs.at(0).arrived);
  }
}

TEST(RunVirtual, StopsAtOnceWhateverIsRunning) { expect_to_stop_at_once(Engine::sim); }

TEST(RunReal, StopsAtOnceWhateverIsRunning) { expect_to_stop_at_once(Engine::live); }

TEST(RunReal, DoesTheSameWorkAsTheVirtualClock) {
  const Report report = report_of(
      one_job(4, once, "{ fib = 4, strand = '1ms' }", action("5ms", "submit = 'j'")), Engine::live);
  EXPECT_EQ(report.work_s, 0.034);
  EXPECT_EQ(report.span, 8ms);
  EXPECT_GE(report.makespan, 13ms);
  EXPECT_EQ(report.jobs.at(0).completed, 2);
}

}  // namespace
}  // namespace poolscope::testing
