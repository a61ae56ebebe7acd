#include "poolscope/analysis/deadlock.hpp"
#include "window_editing_fixture.hpp"

namespace poolscope::testing {
namespace {

using WindowFindings = WindowEditing;

/// Both threads end up waiting for a fork that is queued behind them.
constexpr const char* starving = R"(
[[pool]]
name = "web"
kind = "fixed"
threads = 2

[[job]]
name = "page"
arrive = { count = 2 }
steps = [{ cpu = "10ms" }, { split = 2, each = { cpu = "5ms" } }]

[[job]]
name = "tick"
pool = "common"
arrive = { every = "100ms", count = 20 }
steps = [{ cpu = "1ms" }]
)";

TEST_F(WindowFindings, ADeadlockStopsTheClockOnceAtTheMomentThatItForms) {
  open(starving);
  playFast();
  EXPECT_FALSE(player().isPlaying());
  EXPECT_TRUE(find_deadlock(state()));
  TraceState before;
  player().recording().trace().seek(before, player().playhead().place() - 1);
  EXPECT_FALSE(find_deadlock(before));
  playToTheEnd();
}

TEST_F(WindowFindings, AnActionResumesADeadlockedRun) {
  open(starving);
  playFast();
  slide("workers", 0.3);
  settle();
  EXPECT_TRUE(player().isAtEnd());
  EXPECT_EQ(state().open_tasks(), 0);
}

TEST_F(WindowFindings, ADeadlockThatTheScenarioEndsStopsTheClockToo) {
  open(std::string("action = [{ at = '1s', set = { 'pool.web.threads' = 4 } }]").append(starving));
  playFast();
  EXPECT_TRUE(find_deadlock(state()));
  playToTheEnd();
  EXPECT_EQ(state().open_tasks(), 0);
}

TEST_F(WindowFindings, AHealthyRunShowsNone) {
  open(service);
  playToTheEnd();
  EXPECT_FALSE(widget("findings").isVisible());
}

TEST_F(WindowFindings, ACardJumpsToItsMomentAndItsFixIsComparedAndUndone) {
  open(starving);
  clickShown("jump");
  EXPECT_EQ(player().playhead().time(), player().findings().front().moment);
  EXPECT_EQ(shown<QLabel>("findingTitle").text().toStdString(), player().findings().front().title);

  clickShown("tryIt");
  EXPECT_EQ(shown<QLabel>("Outcome").text(), "finished");
  EXPECT_EQ(window.size(), QSize(1280, 720));
  const auto& tabs = shown<QTabBar>("tabs");
  EXPECT_TRUE(tabs.rect().contains(tabs.tabRect(0) | tabs.tabRect(tabs.currentIndex())));
  playToTheEnd();
  EXPECT_EQ(state().open_tasks(), 0);
  clickShown("undoFix");
  EXPECT_EQ(running(), starving);
}

// Both of its runs would take many minutes.
TEST_F(WindowFindings, ALongComparisonIsCancelled) {
  open(QString(starving).replace("count = 20", "count = 5e8").toStdString());
  clickShown("tryIt");
  clickShown("cancelTrial");
  EXPECT_EQ(text("trialState"), "The comparison was cancelled.");
}

}  // namespace
}  // namespace poolscope::testing
