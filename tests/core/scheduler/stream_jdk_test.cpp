#include <list>
#include <map>
#include <set>

#include "poolscope/poolscope.hpp"
#include "support/runtimes.hpp"

// Behaviours of Java's parallel streams. docs/java.md explains the ids.
namespace poolscope::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::IsSupersetOf;
using ::testing::Pair;
using ::testing::StartsWith;

auto array_of(int size) { return std::views::iota(0, size); }

std::list<int> list_of(int size) { return {array_of(size).begin(), array_of(size).end()}; }

auto unknown_of(int size) {
  return std::views::iota(0) | std::views::take_while([size](int item) { return item < size; });
}

/// The size of each leaf, by its first item.
template <class Range>
std::map<int, int> leaves_of(Range&& range) {
  Log<std::pair<int, int>> log;
  parallel(std::forward<Range>(range)).for_each_chunk([&](auto leaf) {
    log.add({leaf.front(), static_cast<int>(leaf.size())});
  });
  const auto entries = log.entries();
  return {entries.begin(), entries.end()};
}

/// How many leaves there are of each size.
std::map<int, int> tally(const std::map<int, int>& leaves) {
  std::map<int, int> counts;
  for (const auto& [first, size] : leaves) ++counts[size];
  return counts;
}

/// In whole tenths of a second.
Duration time_to_sleep_through(int items, Duration each) {
  const Instant start = this_thread::now();
  parallel(array_of(items)).for_each([each](int) { this_thread::sleep_for(each); });
  return std::chrono::floor<std::chrono::duration<int, std::deci>>(this_thread::now() - start);
}

RUNTIME_TEST(StreamJdk, PS_1_RangesAreHalvedDownToAQuarterOfAWorkersShare) {
  EXPECT_THAT(tally(leaves_of(array_of(1000))), ElementsAre(Pair(62, 8), Pair(63, 8)));
  EXPECT_THAT(tally(leaves_of(array_of(100))), ElementsAre(Pair(6, 12), Pair(7, 4)));
  EXPECT_THAT(tally(leaves_of(array_of(24))), ElementsAre(Pair(1, 8), Pair(2, 8)));
  EXPECT_THAT(tally(leaves_of(array_of(23))), ElementsAre(Pair(1, 23)));
  EXPECT_THAT(tally(leaves_of(array_of(5))), ElementsAre(Pair(1, 5)));
}

RUNTIME_TEST(StreamJdk, PS_2_ListIsReadInGrowingBatchesThatSplitLikeArrays) {
  EXPECT_EQ(leaves_of(list_of(1000)), leaves_of(array_of(1000)));
  // Batches of 1024, 2048, 3072 and 3856, each halved to at most 833.
  const auto leaves = leaves_of(list_of(10'000));
  EXPECT_THAT(tally(leaves), ElementsAre(Pair(482, 8), Pair(512, 6), Pair(768, 4)));
  EXPECT_THAT(leaves, IsSupersetOf({Pair(1024, 512), Pair(3072, 768), Pair(6144, 482)}));
}

RUNTIME_TEST(StreamJdk, PS_2_EachBatchOfAnUnknownSizeMakesEightLeaves) {
  EXPECT_THAT(tally(leaves_of(unknown_of(1000))), ElementsAre(Pair(125, 8)));
  EXPECT_THAT(tally(leaves_of(unknown_of(10'000))),
              ElementsAre(Pair(128, 8), Pair(256, 8), Pair(384, 8), Pair(482, 8)));
}

VIRTUAL_TEST(StreamJdk, PS_3_ResultsKeepTheOrderOfTheSourceButForEachDoesNot) {
  auto stream = parallel(array_of(16)).map([](int item) {
    this_thread::sleep_for((16 - item) * 10ms);
    return item;
  });
  const std::vector<int> in_order(array_of(16).begin(), array_of(16).end());
  EXPECT_EQ(stream.collect(), in_order);

  std::vector<int> ordered;
  stream.for_each_ordered([&](int item) { ordered.push_back(item); });
  EXPECT_EQ(ordered, in_order);

  Log<int> unordered;
  stream.for_each([&](int item) { unordered.add(item); });
  EXPECT_NE(unordered.entries(), in_order);
  EXPECT_THAT(unordered.entries(), ::testing::UnorderedElementsAreArray(in_order));

  EXPECT_EQ(stream.filter([](int item) { return item >= 10; }).find_first(), 10);
}

RUNTIME_TEST(StreamJdk, PS_4_StreamOnAForkJoinWorkerUsesThatPool) {
  ForkJoinPool pool({.parallelism = 2, .name = "own"});
  EXPECT_THAT(tally(pool.invoke([] { return leaves_of(array_of(1000)); })),
              ElementsAre(Pair(125, 8)));
  const auto thread_name = [](int) { return Thread::current().name(); };
  EXPECT_THAT(pool.invoke([&] { return parallel(array_of(1000)).map(thread_name).collect(); }),
              Each(StartsWith("own-")));
  EXPECT_THAT(parallel(array_of(1000), pool).map(thread_name).collect(), Each(StartsWith("own-")));
}

RUNTIME_TEST(StreamJdk, PS_4_AnyOtherThreadWorksAlongsideTheCommonPool) {
  Latch all_running(4);
  const auto threads = parallel(array_of(4))
                           .map([&](int) {
                             all_running.count_down();
                             all_running.wait();
                             return Thread::current().name();
                           })
                           .collect<std::set<std::string>>();
  EXPECT_THAT(threads, ElementsAre("common-1", "common-2", "common-3", "main"));
}

VIRTUAL_TEST(StreamJdk, PS_5_WidthIsTheParallelismPlusTheCaller) {
  EXPECT_EQ(time_to_sleep_through(4, 300ms), 300ms);
  EXPECT_EQ(time_to_sleep_through(5, 300ms), 600ms);
  ForkJoinPool::common().set_parallelism(11);
  EXPECT_EQ(time_to_sleep_through(12, 1s), 1s);
  EXPECT_EQ(time_to_sleep_through(13, 1s), 2s);
}

VIRTUAL_TEST(StreamJdk, PS_5_NoThreadWaitsWhileAnItemIsQueued) {
  ForkJoinPool pool(3);
  EXPECT_EQ(pool.invoke([] { return time_to_sleep_through(9, 1s); }), 3s);
  for (int items = 1; items < 24; ++items) {
    EXPECT_EQ(time_to_sleep_through(items, 1s), (items + 3) / 4 * 1s) << items << " items";
  }
}

RUNTIME_TEST(StreamJdk, PS_5_BlockedCommonPoolLeavesEveryItemToTheCaller) {
  const auto held = std::make_shared<Latch>(3);
  const auto release = std::make_shared<Latch>();
  for (int i = 0; i < 3; ++i) {
    ForkJoinPool::common().execute([held, release] {
      held->count_down();
      release->wait();
    });
  }
  held->wait();
  EXPECT_THAT(parallel(array_of(8)).map([](int) { return &Thread::current(); }).collect(),
              ElementsAreArray(std::vector(8, &Thread::current())));
  release->count_down();
}

// Java throws at once, but here the other items may be using the caller's stack.
VIRTUAL_TEST(StreamJdk, PS_6_FailureReachesTheCallerOnlyOnceRunningItemsHaveEnded) {
  const Thread* const caller = &Thread::current();
  int finished = 0;
  const auto item = [&](int) {
    this_thread::sleep_for(&Thread::current() == caller ? 100ms : 400ms);
    if (&Thread::current() == caller) throw std::domain_error("E");
    ++finished;
  };
  EXPECT_THROW(parallel(array_of(20)).for_each(item), std::domain_error);
  EXPECT_EQ(finished, 3);
}

}  // namespace
}  // namespace poolscope::testing
