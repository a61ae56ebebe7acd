#include "poolscope/scenario/pools/fork_join_spec.hpp"
#include "scenario_support/scenarios.hpp"

namespace poolscope::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string error_of(const std::function<void()>& read) {
  try {
    read();
  } catch (const ScenarioError& error) {
    return error.what();
  }
  return "no error";
}

std::string error_of(const std::string& toml, Engine engine = Engine::sim) {
  return error_of([&] { scenario_of(toml, engine); });
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

const ForkJoinSpec& first_pool(const Scenario& scenario) {
  return dynamic_cast<const ForkJoinSpec&>(*scenario.initial.pools.at(0));
}

TEST(Reader, AnErrorGivesFileLineAndCause) {
  const std::string once = "{ count = 1 }";
  for (const auto& [toml, line, cause] : std::vector<std::tuple<std::string, int, std::string>>{
           {"name = 'x'\nseed = = 3", 2, "not valid TOML"},
           {one_job(0, once, ""), 6, "threads: must be at least 1, not 0"},
           {one_job(1, "{ cuont = 1 }", ""), 9, R"("cuont" in an arrival; did you mean "count"?)"},
           {one_job(1, "{ every = '1s' }", ""), 9, "would never end"},
           {one_job(1, "{ every = '0s', count = 2 }", ""), 9, "every: must be at least 1ns"},
           {one_job(1, "{ poisson = ['1/s', '2/s'], count = 2 }", ""), 9, "a ramp needs"},
           {one_job(1, once, "\n{ cpu = 5 }"), 11, "needs one of the units"},
           {one_job(1, once, "{ cpu = '1s', io = '1s' }"), 10, "both cpu and io"},
           {one_job(1, once, "{ cup = '1s' }"), 10, R"(did you mean "cpu"?)"},
           {one_job(1, once, "{ split = 8 }"), 10, R"("each" is missing)"},
           {one_job(1, once, "{ io = { median = '2s', p99 = '1s' } }"), 10, "less than the median"},
           {one_job(1, once, "", "pool = 'commmon'"), 11, R"(did you mean "common"?)"},
           {one_job(1, once, "", "[[job]]\nname = 'j'"), 12, "already a job named"},
           {one_job(1, once, "", "Steps = []"), 11, "repeats the key"},
           {one_job(1, once, "", "[[action]]\nat = '1s'"), 11, "does nothing"},
           {one_job(1, once, "", "[[action]]\nat = '1s'\nset = { seed = 2 }"), 13, "cannot change"},
           {one_job(1, once, "", "[[action]]\nat = '1s'\nset = { 'pool.p.thread' = 2 }"), 13,
            R"(did you mean "threads"?)"},
           {"format = 2\nfuture = 1", 1, "the file is newer"},
       }) {
    EXPECT_THAT(error_of(toml),
                AllOf(StartsWith("test.toml:" + std::to_string(line) + ": "), HasSubstr(cause)));
  }
  EXPECT_THAT(error_of(""), StartsWith("test.toml: there is nothing to run"));
  EXPECT_THAT(error_of([] { Document::load("/no/such.toml"); }),
              "/no/such.toml: cannot read it: No such file or directory");
  EXPECT_THAT(error_of([] { Document::load("/"); }), "/: cannot read it: Is a directory");
}

TEST(Reader, WhatIsOverALimitIsRefusedByName) {
  const std::string once = "{ count = 1 }";
  const std::string tasks = "limit of 1,000,000,000";
  EXPECT_THAT(error_of(one_job(1, once, "{ fib = 90 }")), HasSubstr(tasks));
  EXPECT_THAT(error_of(one_job(1, once, "{ split = 3e9, each = { cpu = '1s' } }")),
              HasSubstr(tasks));
  EXPECT_THAT(error_of(one_job(1, "{ every = '1ns', for = '1min' }", "")), HasSubstr(tasks));
  EXPECT_THAT(error_of(one_job(1, "[]", "{ fib = 90 }", "[[action]]\nat = '0s'\nsubmit = 'j'")),
              HasSubstr(tasks));
  EXPECT_THAT(error_of(one_job(30'001, once, "")), HasSubstr("limit of 30,000"));
  EXPECT_THAT(error_of("machine.cores = 1025"), HasSubstr("limit of 1,024"));
  EXPECT_THAT(error_of(repeated("[[job]]\n", 1001)), HasSubstr("limit of 1,000 jobs"));
  EXPECT_THAT(error_of(repeated("# a comment\n", 100'000)), HasSubstr("limit of 1 MB"));
  EXPECT_THAT(error_of([] { Document::load("/dev/zero"); }), HasSubstr("limit of 1 MB"));
  EXPECT_THAT(error_of(repeated("a.", 400'000) + "a = 1"), HasSubstr("limit of 100"));
  EXPECT_THAT(
      error_of(one_job(
          1, once, repeated("{ split = 1, each = ", 100) + "{ cpu = '1s' }" + repeated("}", 100))),
      HasSubstr("limit of 100 deep"));
}

TEST(Reader, StealingTheNewestIsForTheVirtualClockOnly) {
  const std::string toml =
      "[[pool]]\nname = 'p'\nkind = 'fork-join'\nsteal = 'newest'\n[[job]]\nname = 'j'\nsteps = []";
  EXPECT_EQ(first_pool(*scenario_of(toml)).rules.steal, StealPolicy::newest);
  EXPECT_THAT(error_of(toml, Engine::live), StartsWith("test.toml:4: steal: \"newest\" works on"));
}

TEST(ReaderVirtual, AFileAsPeopleSaveItGivesTheSameReport) {
  const std::string clean = R"([[pool]]
name = "web"
kind = "fork-join"
threads = 3
victim = "round-robin"
[[job]]
name = "sum"
arrive = [{ count = 2 }]
steps = [{ split = 64, each = { cpu = "500us" } }]
)";
  const std::string untidy =
      "\xEF\xBB\xBF# Title\r\n\r\n[Pool]\r\nName = 'web'\r\nKIND = 'Fork_Join'\r\nthreads = '3'\r\n"
      "victim = 'RoundRobin'\r\n\r\n[[Job]]\r\nname = 'sum'\r\npool = 'Web'\r\narrive.count = "
      "2.0\r\n"
      "steps = { Split = 64, each = [{ CPU = '0.5 MS' }] }";
  EXPECT_EQ(to_json(report_of(untidy)), to_json(report_of(clean)));
}

TEST(Reader, DefaultsFollowTheCores) {
  const auto scenario = scenario_of(
      "machine.cores = 6\n[[pool]]\nname = 'p'\nkind = 'fork-join'\n[[job]]\nname = 'j'\nsteps = "
      "[]");
  EXPECT_EQ(first_pool(*scenario).threads, 6);
  EXPECT_EQ(scenario->initial.pools.at(1)->name, "common");
  EXPECT_EQ(dynamic_cast<const ForkJoinSpec&>(*scenario->initial.pools.at(1)).threads, 5);
}

TEST(ReaderVirtual, SetReachesAnyValue) {
  Document document = Document::parse(one_job(1, "{ count = 1 }", "{ cpu = '1s' }, { io = '1s' }",
                                              "[[job]]\nname = 'j.2'\nsteps = []"),
                                      "test.toml");
  for (const char* assignment :
       {"pool.p.threads=2", "machine.cores = 2", "job.j.steps.1.io=3s", "job.j.arrive.0.count=4",
        "job.j.2.arrive={ count = 7 }", "job.j.steps.0.cpu.uniform=['2s', '2s']"}) {
    document.set(assignment);
  }
  const Report report = run_for_report(std::make_shared<Scenario>(document.read(Engine::sim)));
  EXPECT_EQ(report.makespan, 10s);
  EXPECT_EQ(report.jobs.at(1).completed, 7);

  const auto error_of_setting = [&](const char* assignment) {
    return error_of([&, copy = document]() mutable {
      copy.set(assignment);
      std::ignore = copy.read(Engine::sim);
    });
  };
  EXPECT_EQ(
      error_of_setting("pool.pp.threads=2"),
      R"(test.toml: --set pool.pp.threads=2: there is no pool named "pp"; did you mean "p"?)");
  EXPECT_THAT(error_of_setting("pool.p.threads=many"),
              StartsWith("test.toml: --set pool.p.threads=many: threads: expected a number"));
  EXPECT_THAT(error_of_setting("job.j.steps.5.io=1s"), HasSubstr("it has 2, numbered from 0"));
  EXPECT_THAT(error_of_setting("threads"), HasSubstr("expected PATH=VALUE"));
}

}  // namespace
}  // namespace poolscope::testing
