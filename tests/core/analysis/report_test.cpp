#include <algorithm>
#include <cmath>

#include "poolscope/analysis/time_samples.hpp"
#include "poolscope/runtime/random.hpp"
#include "scenario_support/scenarios.hpp"

namespace poolscope::testing {
namespace {

using ::testing::HasSubstr;

TEST(TimeSamples, PercentilesAreNearestRankWithinAQuarterOfAPercent) {
  RandomStream random(3);
  for (const std::size_t count : {1, 2, 10, 101, 5000}) {
    TimeSamples samples;
    std::vector<Duration> sorted;
    for (std::size_t i = 0; i < count; ++i) {
      samples.add(
          sorted.emplace_back(random.below(4) == 0 ? 0 : random() >> (20 + random.below(30))));
    }
    std::ranges::sort(sorted);
    const TimeSummary summary = *samples.summary();
    for (const auto& [percent, figure] :
         {std::pair{50, summary.p50}, {95, summary.p95}, {99, summary.p99}}) {
      const double exact = to_seconds(sorted[(percent * count + 99) / 100 - 1]);
      EXPECT_NEAR(figure, exact, exact * 0.0025 + 1e-9);
    }
    EXPECT_EQ(summary.max, to_seconds(sorted.back()));
  }
  EXPECT_FALSE(TimeSamples().summary());
}

TEST(ReportVirtual, FiguresOfAQueueThatCanBeWorkedOutByHand) {
  const Report report = report_of(one_job(2, "{ count = 5 }", "{ io = '1s' }"));
  EXPECT_EQ(report.makespan, 3s);
  EXPECT_EQ(report.work_s, 5);
  EXPECT_EQ(report.span, 1s);
  EXPECT_EQ(report.pools.at(0).peak_threads, 2);
  EXPECT_DOUBLE_EQ(report.pools.at(0).utilization, 5.0 / 6);
  const JobReport& job = report.jobs.at(0);
  EXPECT_EQ(job.completed, 5);
  EXPECT_DOUBLE_EQ(job.throughput_per_s, 5.0 / 3);
  EXPECT_DOUBLE_EQ(job.wait->mean, 0.8);
  EXPECT_NEAR(job.latency->p50, 2, 0.005);
  EXPECT_EQ(job.latency->max, 3);
}

TEST(ReportVirtual, WhatHappensAfterTheLastTaskDoesNotDiluteUtilization) {
  const Report report = report_of(
      one_job(2, "{ count = 2 }", "{ io = '1s' }", "[[action]]\nat = '1min'\nshutdown = 'p'"));
  EXPECT_EQ(report.makespan, 1s);
  EXPECT_EQ(report.pools.at(0).utilization, 1);
}

TEST(ReportVirtual, TasksThatCostNothingAtAllAreNoFinding) {
  EXPECT_THAT(report_of(one_job(4, "{ count = 1 }", "{ fib = 15 }")).findings,
              ::testing::IsEmpty());
}

TEST(ReportVirtual, WarmUpIsLeftOutOfTheJobFigures) {
  const Report report =
      report_of("warmup = '2s'\n" + one_job(1, "{ every = '1s', count = 6 }", "{ io = '1s' }"));
  EXPECT_EQ(report.jobs.at(0).arrived, 4);
  EXPECT_EQ(report.jobs.at(0).throughput_per_s, 1);
  EXPECT_EQ(report.work_s, 6);
}

TEST(ReportVirtual, MeanWaitOfAnMM4QueueIsErlangC) {
  const Report report =
      report_of(one_job(4, "{ poisson = '300/s', count = 150000 }", "{ io = { exp = '10ms' } }"));
  EXPECT_NEAR(report.jobs.at(0).wait->mean, 0.005094, 0.0005);
  EXPECT_NEAR(report.pools.at(0).utilization, 0.75, 0.01);
}

TEST(ReportVirtual, NamesStayTextAndAJobThatNeverRanHasNoLatency) {
  const Report report = report_of("[[job]]\nname = 'a<b>&\"작업\\'\nsteps = []");
  EXPECT_THAT(to_json(report), HasSubstr(R"("a<b>&\"작업\\": {)"));
  EXPECT_THAT(to_json(report), HasSubstr(R"("latency_s": null)"));
  EXPECT_THAT(to_text(report), HasSubstr("a<b>&\"작업\\"));
}

}  // namespace
}  // namespace poolscope::testing
