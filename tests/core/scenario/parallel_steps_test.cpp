#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "core/scenario/toml_pieces.hpp"
#include "poolscope/scenario/folder_shape.hpp"

namespace poolscope::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Report run_once(const std::string& pool, const std::string& steps) {
  return report_of(on_pool(pool, job("j", once, steps)));
}

std::string workers(int threads, const std::string& more = "") {
  return "kind = 'fork-join'\nthreads = " + std::to_string(threads) + "\n" + more;
}

TEST(SpawnVirtual, SyncAndTheEndOfATaskBothJoin) {
  const std::string spawn = "{ spawn = { cpu = '2s' } }, { cpu = '1s' }";
  EXPECT_EQ(run_once(workers(2), spawn).jobs.at(0).latency->max, 2);
  const Report report = run_once(fixed(2), spawn + ", { sync = true }, " + spawn);
  EXPECT_EQ(report.makespan, 4s);
  EXPECT_EQ(report.span, 4s);
  EXPECT_EQ(run_once(workers(2), "{ spawn = { fail = 1 } }").jobs.at(0).failed, 1);
}

TEST(ForksVirtual, GoToTheJobsOwnPoolWhateverItsKind) {
  const std::string split = "{ split = 8, each = { io = '1s' } }";
  EXPECT_EQ(run_once("kind = 'sequential'", split).makespan, 8s);
  EXPECT_EQ(run_once("kind = 'thread-per-task'", split).pools.at(0).peak_threads, 8);
  EXPECT_EQ(run_once(fixed(2), split).outcome, RunOutcome::deadlock);
  EXPECT_EQ(run_once(fixed(2, "queue = 0"), split).jobs.at(0).failed, 1);
  EXPECT_EQ(run_once(fixed(2, "queue = 0\non_full = 'caller-runs'"), split).work_s, 8);
}

TEST(ForksVirtual, ChildFirstKeepsALoopsDequeShort) {
  const std::string loop = "{ forks = 100, each = { cpu = '1ms' } }";
  EXPECT_EQ(run_once(workers(1), loop).pools.at(0).peak_queued, 100);
  EXPECT_EQ(run_once(workers(1, "fork = 'child-first'"), loop).pools.at(0).peak_queued, 1);
  EXPECT_EQ(run_once(workers(4, "fork = 'child-first'"), loop).makespan, 25ms);

  const Report fib = run_once(workers(8, "fork = 'child-first'"), "{ fib = 4, strand = '1ms' }");
  EXPECT_EQ(fib.work_s, 0.017);
  EXPECT_EQ(fib.span, 8ms);
  EXPECT_EQ(fib.makespan, 8ms);
}

TEST(ForksVirtual, ALoopJoinsInEitherOrderOrNotAtAll) {
  // The first item costs three times as much, and then fails, as does every other.
  const auto ending = [](const std::string& join) {
    const Report report =
        report_of(on_pool("kind = 'cached'", job("j", once,
                                                 "{ forks = 4, each = [{ io = '1s' }, { fail = 1 "
                                                 "}], skew = { first = 0.25, times = 3 }, "
                                                 "join = " +
                                                     join + " }",
                                                 "timeout = '2s'")));
    return outcomes(report.jobs.at(0));
  };
  using ::testing::ElementsAre;
  EXPECT_THAT(ending("'in-order'"), ElementsAre(0, 0, 0, 1, 0, 0));
  EXPECT_THAT(ending("'reverse'"), ElementsAre(0, 0, 1, 0, 0, 0));
  EXPECT_THAT(ending("'none'"), ElementsAre(1, 0, 0, 0, 0, 0));
}

TEST(ChunksVirtual, CoverEveryItemHoweverTheyDivide) {
  for (const int parts : {1, 3, 10, 50}) {
    const Report report =
        run_once("kind = 'cached'",
                 "{ chunks = 10, each = { io = '1s' }, parts = " + std::to_string(parts) + " }");
    EXPECT_EQ(report.work_s, 10);
    EXPECT_EQ(report.makespan, std::chrono::seconds((9 + parts) / parts));
    EXPECT_EQ(report.pools.at(0).peak_threads, std::min(parts, 10));
  }
}

TEST(StreamVirtual, UsesTheWorkersOwnPoolOrElseTheCommonOne) {
  const std::string stream = "{ stream = 8, each = { io = '1s' } }";
  EXPECT_EQ(run_once(workers(2), stream).makespan, 4s);
  const Report report = run_once(fixed(1), stream);
  EXPECT_EQ(report.makespan, 1s);
  EXPECT_EQ(report.pools.at(1).peak_threads, 7);
}

TEST(StreamVirtual, ReachingTheItemsIsSerialWithoutRandomAccess) {
  const auto run = [](const std::string& source) {
    return run_once(workers(8), "{ stream = 800, each = { cpu = '1ms' }, next = '1ms', source = " +
                                    source + " }");
  };
  EXPECT_EQ(run("'array'").makespan, 200ms);
  for (const char* source : {"'list'", "'iterator'"}) {
    const Report report = run(source);
    EXPECT_EQ(report.work_s, 1.6);
    EXPECT_GT(report.span, 800ms);
    EXPECT_GE(report.makespan, 900ms);
    EXPECT_LT(report.makespan, 1100ms);
  }
}

TEST(TreeVirtual, IsDeeperTheMoreLopsidedItIs) {
  const auto span = [](const std::string& lopsided) {
    const Report report = run_once(
        workers(4), "{ tree = 256, each = [], divide = '1us', lopsided = " + lopsided + " }");
    return report.span;
  };
  EXPECT_EQ(span("0"), 510us);
  EXPECT_GT(span("0.5"), 600us);
  EXPECT_GT(span("0.9"), 2 * span("0.5"));
  EXPECT_EQ(run_once(workers(4), "{ tree = 256, each = { cpu = '1ms' } }").work_s, 0.256);
}

TEST(FolderVirtual, ListsEachFolderAndPaysForEachFile) {
  const Report report = run_once(
      workers(8), "{ folder = { shape = '3(12 0(40 7))' }, each = { cpu = '1ms' }, list = '2ms' }");
  EXPECT_EQ(report.work_s, 0.072);
  EXPECT_EQ(report.span, 46ms);

  const std::string generated = "{ folder = { depth = 4 }, each = { cpu = '1ms' } }";
  EXPECT_GT(run_once(workers(8), generated).work_s, 0.010);
  EXPECT_EQ(run_once(workers(8), generated).work_s, run_once("kind = 'cached'", generated).work_s);
}

TEST(Folder, AScanKeepsCountsAloneAndFollowsNoLink) {
  namespace fs = std::filesystem;
  const fs::path top = fs::path(::testing::TempDir()) / ("scan-" + std::to_string(getpid()));
  fs::create_directories(top / "b" / "inner");
  fs::create_directories(top / "a");
  for (const char* file : {"one", "a/two", "a/three", "b/inner/four"})
    std::ofstream(top / file) << 1;
  fs::create_directory_symlink(top, top / "b" / "circle");
  EXPECT_EQ(scan_folder(top), R"toml({ shape = "1(2 1(1))" })toml");
  EXPECT_THAT([&] { scan_folder(top / "one"); },
              ThrowsMessage<ScenarioError>(HasSubstr("one: cannot read it as a folder")));

  fs::path deep = top;
  for (int level = 0; level < 101; ++level) deep /= "d";
  fs::create_directories(deep);
  EXPECT_THAT([&] { scan_folder(top); }, ThrowsMessage<ScenarioError>(HasSubstr("100 levels")));
  fs::remove_all(top);
}

TEST(PipelineVirtual, GoesAtThePaceOfItsSlowestStage) {
  const auto run = [](const std::string& rate, const std::string& subscriber) {
    return run_once("kind = 'cached'", "{ pipeline = 20, " + rate +
                                           "processor = { each = { cpu = '10ms' }, buffer = 2 }, "
                                           "subscriber = { " +
                                           subscriber + " } }");
  };
  const Report slow = run("", "each = { io = '50ms' }, buffer = 2, demand = 3");
  EXPECT_EQ(slow.jobs.at(0).latency->max, 1.01);
  EXPECT_EQ(slow.span, 1010ms);
  EXPECT_EQ(slow.work_s, 1.2);
  const Report paced = run("rate = '10/s', ", "each = { io = '50ms' }, demand = 'unbounded'");
  EXPECT_EQ(paced.makespan, 1960ms);
  EXPECT_EQ(paced.work_s, 1.2);

  const Report lossy = run("", "each = { io = '1s' }, buffer = 2, on_full = 'drop'");
  EXPECT_EQ(lossy.work_s, 3.2);
  const Report broken = run("", "each = { fail = 1 }, buffer = 1");
  EXPECT_EQ(broken.outcome, RunOutcome::finished);
  EXPECT_EQ(broken.jobs.at(0).failed, 1);
}

}  // namespace
}  // namespace poolscope::testing
