#include "scene_checks.hpp"
#include "ui/stage/narration.hpp"

namespace poolscope::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

TEST(Stage, ShowsTheDequeOldestOnTopOverTheRunningTaskOverThoseThatWait) {
  Played run(one_job(1, "{ count = 2 }", unevenSplit));
  run.playhead.seek(Instant(20ms));
  const ui::Scene scene = stageOf(run);
  double above = 0;
  for (const char* label : {"128–255", "64–127", "32–63", "16–31", "W1", "0–15", "0–31", "j 1"}) {
    EXPECT_GT(rectOf(scene, label).top(), std::exchange(above, rectOf(scene, label).top()))
        << label;
  }
  EXPECT_THAT(textsOf(scene), IsSupersetOf({"j 2", "running"}));

  // A quarter of the 80 ms that those items take.
  const auto boxes = shapesOf<ui::Box>(scene);
  const auto track =
      std::ranges::find(boxes, 5, [](const ui::Box& box) { return box.rect.height(); });
  ASSERT_NE(track, boxes.end());
  EXPECT_NEAR((track + 1)->rect.width() / track->rect.width(), 0.25, 1e-6);
}

TEST(Stage, AStolenTaskFliesAlongAnArrowFromTheVictimToTheThief) {
  Played run(one_job(2, "{ count = 1 }", unevenSplit));
  ASSERT_TRUE(run.next<event::Stolen>());
  const ui::Scene start = stageOf(run);
  const auto arrows = shapesOf<ui::Arrow>(start);
  ASSERT_EQ(arrows.size(), 1);
  EXPECT_LT(arrows[0].curve.front().y(), rectOf(start, "64–127").top());
  EXPECT_NEAR(arrows[0].curve.front().x(), rectOf(start, "64–127").center().x(), 1);
  EXPECT_GT(arrows[0].curve.back().x(), rectOf(start, "W2").left());
  EXPECT_THAT(textsOf(start), Contains("stealing"));

  double left = rectOf(start, "128–255").left();
  while (run.playhead.phase() < 1) {
    run.playhead.animate(ui::WallTime(0.2));
    EXPECT_GT(rectOf(stageOf(run), "128–255").left(), left);
    left = rectOf(stageOf(run), "128–255").left();
  }
  EXPECT_GT(rectOf(stageOf(run), "128–255").top(), rectOf(start, "W2").top());
  EXPECT_EQ(ui::narrate(run.input()).what.toStdString(), "W2 steals 128–255 from W1.");
  EXPECT_THAT(ui::narrate(run.input()).why.toStdString(), HasSubstr("is the largest"));
}

TEST(Stage, AFailedStealEndsInACross) {
  Played run(one_job(3, "{ count = 1 }", unevenSplit));
  ASSERT_TRUE(run.next<event::StealFailed>());
  EXPECT_EQ(shapesOf<ui::Arrow>(stageOf(run)).at(0).head, ui::Arrow::Head::cross);
  EXPECT_THAT(textsOf(stageOf(run)), Contains("empty"));
}

TEST(Stage, EachStateHasItsWord) {
  Played run(one_job(5, "{ count = 4 }", "{ cpu = '1s' }",
                     "[[job]]\nname = 'io'\narrive = { count = 1 }\nsteps = [{ io = '1h' }]\n"
                     "[[action]]\nat = '0s'\nset.machine.cores = 2"));
  run.playhead.seek(Instant(10ms));
  EXPECT_THAT(textsOf(stageOf(run)), IsSupersetOf({"blocked", "no core"}));
  run.playhead.seek(Instant(1min));
  EXPECT_THAT(textsOf(stageOf(run)), Contains("parked").Times(4));
}

TEST(Stage, StaysLegibleFromOneWorkerToHundredsAndWithAHugeQueue) {
  for (const int workers : {1, 4, 7, 9, 16, 33, 64, 256}) {
    Played run(one_job(workers, "{ count = 3 }",
                       "{ split = 3000, each = { io = { exp = '1ms' } } }",
                       workers % 64 == 0 ? "[[job]]\nname = 'flood'\nsteps = []\n"
                                           "arrive = { at = '1ms', count = 100000 }"
                                         : ""));
    for (int sample = 0; sample < 6; ++sample) {
      ASSERT_TRUE(sample % 2 == 0 || workers == 1
                      ? run.next<event::Popped>()
                      : run.next<event::Stolen>() || run.next<event::Finished>());
      run.playhead.animate(1min);
      for (const QSizeF size : {QSizeF(715, 530), QSizeF(1200, 880), QSizeF(480, 340)}) {
        SCOPED_TRACE(std::to_string(workers) + " workers at width " + std::to_string(size.width()));
        const ui::Scene scene = stageOf(run, size);
        ASSERT_NO_FATAL_FAILURE(expectLegible(scene));
        EXPECT_LT(scene.shapes().size(), 3000);
        EXPECT_THAT(textsOf(scene), Contains(::testing::StartsWith("The first")).Times(0));
      }
      run.playhead.seek(run.playhead.time() + 1ms);
    }
  }
}

TEST(Stage, EveryBeatHasASentenceThatFitsAndNamesStayAsTyped) {
  const std::string name = "%1 <b>&작업" + std::string(300, 'x');
  Played run(one_job(
      3, "{ count = 1 }", "{ fib = 5, strand = '1ms' }, { io = '1ms', managed = true }",
      "[[job]]\nname = '" + name +
          "'\npool = 'common'\narrive = { count = 1 }\n"
          "steps = []\n[[action]]\nat = '3ms'\nset.pool.p = { threads = 1, steal = 'half' }\n"
          "submit = 'j'\ncount = 9\n[[action]]\nat = '40ms'\nshutdown_now = 'p'\n"
          "[[action]]\nat = '41ms'\nsubmit = 'j'"));
  std::vector<std::string> told;
  while (run.next(is_beat)) {
    const ui::Sentence sentence = ui::narrate(run.input());
    ASSERT_FALSE(sentence.what.isEmpty() || sentence.why.isEmpty());
    told.push_back(sentence.what.toStdString());
    run.playhead.animate(1min);
    ASSERT_NO_FATAL_FAILURE(expectLegible(stageOf(run, {715, 530}))) << told.back();
  }
  EXPECT_THAT(told, IsSupersetOf({"common: " + name + " 1 is submitted.",
                                  std::string("p: The parallelism is now 1."),
                                  std::string("p: j 11 is rejected.")}));
}

}  // namespace
}  // namespace poolscope::testing
