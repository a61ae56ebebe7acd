#include "core/scenario/toml_pieces.hpp"
#include "poolscope/analysis/recording.hpp"

// Requests that call, hold, time out and retry.
namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;

constexpr const char* called = "[]";
constexpr const char* one_second = "{ io = '1s' }";
constexpr const char* database = "[[resource]]\nname = 'db'\npermits = 1\n";

/// The job "j" takes one step, with jobs of 1 s, 2 s and 3 s and one that fails to call.
Report calling(const std::string& step, const std::string& pool = fixed(8)) {
  return report_of(on_pool(pool, job("j", once, step) + job("a", called, one_second) +
                                     job("b", called, "{ io = '2s' }") +
                                     job("c", called, "{ io = '3s' }") +
                                     job("bad", called, "{ io = '500ms' }, { fail = 1 }")));
}

double latency(const Report& report, std::size_t job = 0) {
  return report.jobs.at(job).latency.value().max;
}

TEST(CallsVirtual, ThenRunsForEachResultInOrderOrAsTheyFinish) {
  const std::string call = "{ call = ['c', 'a', 'b'], then = { cpu = '500ms' }, wait = ";
  EXPECT_EQ(latency(calling(call + "'all' }")), 4.5);
  const Report each = calling(call + "'each' }");
  EXPECT_EQ(latency(each), 3.5);
  EXPECT_EQ(each.span, 3500ms);
  EXPECT_EQ(each.work_s, 7.5);
}

TEST(CallsVirtual, AnyTakesTheFirstSuccessAndCancelsTheRest) {
  const Report report = calling("{ call = ['c', 'bad', 'a'], wait = 'any' }");
  EXPECT_EQ(latency(report), 1);
  EXPECT_EQ(report.makespan, 1s);
  EXPECT_EQ(report.jobs.at(3).cancelled, 1);
  EXPECT_EQ(calling("{ call = 'bad', count = 2, wait = 'any' }").jobs.at(0).failed, 1);
}

TEST(CallsVirtual, AFailureFailsOnlyACallerThatWaits) {
  EXPECT_EQ(calling("{ call = ['a', 'bad'] }").jobs.at(0).failed, 1);
  const Report report = calling("{ call = ['a', 'bad'], wait = 'none' }");
  EXPECT_EQ(latency(report), 0);
  EXPECT_EQ(report.makespan, 1s);
}

TEST(CallsVirtual, AnAbortEndsTheSubmittingAndAcceptedTasksRunOn) {
  const Report report = calling("{ call = 'a', count = 5 }", fixed(3, "queue = 0"));
  EXPECT_EQ(report.jobs.at(0).failed, 1);
  EXPECT_THAT(outcomes(report.jobs.at(1)), ElementsAre(2, 1, 0, 0, 0, 0));
}

TEST(CallsVirtual, OneThreadIsEnoughIfTheCallerLetsGoOfItOrHelps) {
  EXPECT_EQ(calling("{ call = 'a' }", fixed(1)).outcome, RunOutcome::deadlock);
  EXPECT_EQ(latency(calling("{ call = 'a', count = 2, async = true }", fixed(1))), 2);
  const Report helping = calling("{ call = 'a', count = 2 }", "kind = 'fork-join'\nthreads = 1");
  EXPECT_EQ(latency(helping), 2);
  EXPECT_EQ(helping.pools.at(0).peak_threads, 1);
  EXPECT_EQ(latency(calling("{ call = 'a', wait = 'any' }", "kind = 'fork-join'\nthreads = 1")), 1);
}

TEST(CallsVirtual, TheTraceSaysWhatACallerWaitsForAndWhetherItCanGiveUp) {
  for (const bool has_timeout : {false, true}) {
    const auto scenario = scenario_of(
        on_pool(fixed(2), job("j", once, "{ call = 'a' }") +
                              job("a", called, one_second, has_timeout ? "timeout = '9ms'" : "")));
    Recording recording(scenario);
    run_to_end(scenario, recording);
    TraceState state;
    std::vector<TaskId> handed;
    std::vector<TaskId> named;
    recording.trace().find(0, UINT64_MAX, [&](const Event& event) {
      state.apply(event);
      if (const auto* over = event.as<event::HandedOver>()) handed.push_back(over->task);
      if (const auto* late = event.as<event::AttemptTimedOut>()) named.push_back(late->task);
      if (const auto* wait = event.as<event::Blocked>(); wait && wait->awaited != TaskId::none) {
        named.push_back(wait->awaited);
        EXPECT_EQ(state.thread(event.thread)->wait_is_timed, has_timeout);
      }
      return false;
    });
    EXPECT_EQ(named, std::vector(has_timeout ? 2 : 1, handed.at(1)));
  }
}

TEST(HoldVirtual, WaitsItsTurnOrTimesOutWithOrWithoutAThread) {
  for (const std::string& pool : {fixed(4), std::string("kind = 'virtual'\nthreads = 1")}) {
    const Report report = report_of(on_pool(
        pool, database + job("j", "{ count = 4 }",
                             "{ hold = 'db', timeout = '1500ms', steps = [{ io = '1s' }] }")));
    EXPECT_THAT(outcomes(report.jobs.at(0)), ElementsAre(2, 0, 2, 0, 0, 0));
    const ResourceReport& resource = report.resources.at(0);
    EXPECT_EQ(resource.timeouts, 2);
    EXPECT_EQ(resource.utilization, 1);
    EXPECT_EQ(resource.wait->mean, 0.5);
  }
}

TEST(HoldVirtual, AFailureGivesThePermitBackAndAnActionCanAddMore) {
  const std::string steps = "{ hold = 'db', steps = [{ io = '1s' }, { fail = 1 }] }";
  const std::string toml = on_pool(fixed(4), database + job("j", "{ count = 4 }", steps));
  EXPECT_EQ(report_of(toml).makespan, 4s);
  EXPECT_EQ(report_of(toml + action("500ms", "set.resource.db.permits = 4")).makespan, 1500ms);
}

TEST(TimeoutVirtual, TheTaskRunsOnUnlessItIsCancelledAndListens) {
  const auto makespan = [](const std::string& settings) {
    const Report report = report_of(
        on_pool(fixed(1), job("j", "{ count = 2 }", one_second, "timeout = '100ms'\n" + settings)));
    EXPECT_EQ(report.jobs.at(0).timed_out, 2);
    return report.makespan;
  };
  EXPECT_EQ(makespan(""), 2s);
  EXPECT_EQ(makespan("cancel = true"), 100ms);
  EXPECT_EQ(makespan("cancel = true\nvia = 'execute'"), 100ms);
  EXPECT_EQ(makespan("cancel = true\ninterruptible = false"), 1s);
}

TEST(TimeoutVirtual, IsHowADiscardIsNoticed) {
  const std::string pool = fixed(1, "queue = 1\non_full = 'discard-oldest'");
  const auto result = [&](const std::string& settings) {
    return outcomes(
        report_of(on_pool(pool, job("j", "{ count = 3 }", one_second, settings))).jobs[0]);
  };
  EXPECT_THAT(result("retry = { times = 3 }"), ElementsAre(2, 1, 0, 0, 0, 0));
  EXPECT_THAT(result("timeout = '5s'"), ElementsAre(2, 0, 0, 1, 0, 0));
  EXPECT_THAT(result("timeout = '5s'\nretry = { times = 1 }"), ElementsAre(3, 0, 0, 0, 0, 0));
}

TEST(RetryVirtual, EachAttemptDrawsAfreshAndACallerWaitsThroughThemAll) {
  const Report report = report_of(
      on_pool("kind = 'cached'", job("j", "{ every = '1s', count = 2000 }", "{ call = 'a' }") +
                                     job("a", called, "{ fail = 0.5 }",
                                         "retry = { times = 2, backoff = '10ms', jitter = 0.5 }")));
  EXPECT_NEAR(report.jobs.at(0).loss(), 0.125, 0.025);
  EXPECT_EQ(report.jobs.at(0).failed, report.jobs.at(1).failed);
  EXPECT_NEAR(static_cast<double>(report.jobs.at(1).retries), 1500, 100);
  EXPECT_THAT(latency(report), ::testing::AllOf(::testing::Gt(0.025), ::testing::Le(0.030)));
}

TEST(RetryVirtual, OneThatItsSenderHasToRunHoldsUpNoOtherTimeOut) {
  const Report report = report_of(on_pool(
      "kind = 'sequential'", job("j", once, one_second, "timeout = '100ms'\nretry.times = 3")));
  EXPECT_EQ(report.jobs.at(0).timed_out, 1);
  EXPECT_EQ(report.makespan, 1300ms);
}

TEST(ChooseVirtual, TakesEachBranchByItsWeight) {
  const Report report = report_of(
      on_pool(fixed(1), job("j", "{ every = '1s', count = 5000 }",
                            "{ choose = [{ weight = 80 }, { weight = 0, steps = { io = '1min' } }, "
                            "{ weight = 20, steps = { fail = 1 } }] }")));
  EXPECT_NEAR(report.jobs.at(0).loss(), 0.2, 0.02);
  EXPECT_EQ(report.work_s, 0);
}

TEST(ClientsVirtual, EachWaitsThinksAndAsksAgain) {
  const std::string toml =
      on_pool(fixed(9), job("j", "{ clients = 3, think = '1s', for = '10s' }", one_second));
  EXPECT_EQ(report_of(toml).jobs.at(0).completed, 15);
  EXPECT_EQ(report_of(toml + action("5500ms", "set.job.j.arrive.clients = 1")).jobs[0].arrived, 11);
  EXPECT_EQ(
      report_of(on_pool(fixed(1), job("j", "{ clients = 3, count = 2 }", one_second))).makespan,
      6s);
}

TEST(ClientsVirtual, NeverSpinOnRefusalsOrOnAnswersThatTakeNoTime) {
  const Report report = report_of(
      on_pool(fixed(1, "queue = 0"), job("j", "{ clients = 2, for = '500ms' }", one_second)));
  EXPECT_THAT(outcomes(report.jobs.at(0)), ElementsAre(1, 500, 0, 0, 0, 0));
  EXPECT_THAT([] { report_of(on_pool(fixed(1), job("j", "{ clients = 2, for = '1s' }", ""))); },
              ::testing::ThrowsMessage<ScenarioError>(::testing::HasSubstr("1,000,000,000")));
}

TEST(DeadlockVirtual, AnActionCanEndIt) {
  const std::string toml =
      on_pool(fixed(1), job("j", once, "{ call = 'a' }") + job("a", called, ""));
  EXPECT_THAT(outcomes(report_of(toml).jobs.at(0)), ElementsAre(0, 0, 0, 0, 0, 1));
  EXPECT_EQ(latency(report_of(toml + action("7s", "set.pool.p.threads = 2"))), 7);
  EXPECT_EQ(report_of(toml + action("7s", "cancel = 'a'")).jobs.at(0).failed, 1);
}

TEST(DeadlockReal, IsDeclaredOnceNoDeadlineRemainsButKeepAlives) {
  const std::string hold = "{ hold = 'db', steps = [{ hold = 'db', steps = []";
  const std::string idler = job("idler", "{ count = 2 }", "", "timeout = '1h'");
  const auto outcome = [&](const std::string& pool, const std::string& rest) {
    return report_of(on_pool(pool, database + idler + job("j", once, hold + rest)), Engine::live)
        .outcome;
  };
  EXPECT_EQ(outcome("kind = 'cached'", "}] }"), RunOutcome::deadlock);
  EXPECT_EQ(outcome("kind = 'virtual'", "}] }"), RunOutcome::deadlock);
  EXPECT_EQ(outcome("kind = 'cached'", ", timeout = '40ms' }] }"), RunOutcome::finished);
  EXPECT_EQ(outcome("kind = 'virtual'", ", timeout = '40ms' }] }"), RunOutcome::finished);
}

}  // namespace
}  // namespace poolscope::testing
