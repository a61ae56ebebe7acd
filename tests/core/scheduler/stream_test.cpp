#include <forward_list>
#include <list>
#include <set>
#include <sstream>

#include "poolscope/poolscope.hpp"
#include "support/runtimes.hpp"

namespace poolscope::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// A single-pass range of unknown size, whose increment calls a function.
struct Crawl {
  struct Iterator {
    using value_type = int;
    using difference_type = std::ptrdiff_t;

    int operator*() const { return position; }
    Iterator& operator++() {
      crawl->on_step(++position);
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return position == crawl->length; }

    const Crawl* crawl;
    int position;
  };

  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

  int length;
  std::function<void(int)> on_step = [](int) {};
};

bool is_odd(int number) { return number % 2 == 1; }

template <class Range>
void expect_odd_squares(Range&& range, int size) {
  std::vector<long> expected;
  for (long number = 1; number < size; number += 2) expected.push_back(number * number);
  EXPECT_EQ(parallel(range).filter(is_odd).map([](long odd) { return odd * odd; }).collect(),
            expected);
}

RUNTIME_TEST(Stream, EverySourceGivesTheSequentialResult) {
  for (const int size : {0, 1, 2, 13, 1023, 1024, 1025, 1030, 3072, 3100}) {
    const auto numbers = std::views::iota(0, size);
    expect_odd_squares(numbers, size);
    expect_odd_squares(std::list(numbers.begin(), numbers.end()), size);
    expect_odd_squares(std::forward_list(numbers.begin(), numbers.end()), size);
    expect_odd_squares(Crawl{size}, size);
  }
}

RUNTIME_TEST(Stream, ReduceCombinesInOrder) {
  const std::string text = "the quick brown fox jumps over the lazy dog";
  EXPECT_EQ(parallel(text).reduce(std::string(), std::plus()), text);
  EXPECT_EQ(parallel(text).filter([](char letter) { return letter == 'o'; }).count(), 4);
  EXPECT_EQ(parallel(std::vector<int>()).reduce(1, std::multiplies()), 1);
}

RUNTIME_TEST(Stream, ItemsCanBeChangedInPlace) {
  std::list<int> numbers(2000, 1);
  parallel(numbers).for_each([](int& number) { number *= 2; });
  parallel(numbers).for_each_ordered([](int& number) { ++number; });
  EXPECT_THAT(numbers, Each(3));
}

RUNTIME_TEST(Stream, ItemsAndFunctionsMayBeMoveOnly) {
  const auto boxes = parallel(std::vector{1, 2, 3})
                         .map([offset = std::make_unique<int>(10)](int number) {
                           return std::make_unique<int>(number + *offset);
                         })
                         .filter([](const auto& box) { return is_odd(*box); })
                         .collect();
  EXPECT_THAT(boxes, ElementsAre(::testing::Pointee(11), ::testing::Pointee(13)));
}

RUNTIME_TEST(Stream, CollectsBoolsAndTheWordsOfAnInputStream) {
  const std::vector<bool> flags = parallel(std::views::iota(0, 4)).map(is_odd).collect();
  EXPECT_EQ(flags, std::vector({false, true, false, true}));
  EXPECT_EQ(parallel(flags).collect(), flags);
  std::istringstream words("b a b");
  EXPECT_THAT(parallel(std::views::istream<std::string>(words)).collect<std::set<std::string>>(),
              ElementsAre("a", "b"));
}

RUNTIME_TEST(Stream, ChunksHoldWhatTheStepsLetThrough) {
  Log<std::vector<int>> chunks;
  parallel(std::views::iota(0, 5)).filter(is_odd).for_each_chunk([&](const auto& chunk) {
    chunks.add(chunk);
  });
  EXPECT_THAT(chunks.entries(), UnorderedElementsAre(ElementsAre(1), ElementsAre(3)));
}

RUNTIME_TEST(Stream, FindFirstEndsOnAnEndlessSource) {
  EXPECT_EQ(parallel(std::views::iota(0)).filter([](int item) { return item > 5000; }).find_first(),
            5001);
  EXPECT_EQ(parallel(std::vector{2, 4}).filter(is_odd).find_first(), std::nullopt);
}

RUNTIME_TEST(Stream, StreamsNestUnderEveryRule) {
  const auto row = [](int size) { return parallel(std::views::iota(0, size)).count(); };
  for (const StealingRules rules : {StealingRules{},
                                    {.order = DequeOrder::fifo},
                                    {.steal = StealPolicy::half},
                                    {.steal = StealPolicy::off}}) {
    ForkJoinPool pool({.parallelism = 3, .rules = rules});
    EXPECT_EQ(parallel(std::views::iota(0, 20), pool).map(row).reduce(0UL, std::plus()), 190);
  }
}

RUNTIME_TEST(Stream, ExceptionOfTheSourceReachesTheCaller) {
  const Crawl crawl{5000, [](int position) {
                      if (position == 4000) throw std::domain_error("E");
                    }};
  EXPECT_THROW(std::ignore = parallel(crawl).count(), std::domain_error);
  EXPECT_THAT(uncaught_exceptions(), IsEmpty());
}

RUNTIME_TEST(Stream, StoppingThePoolCancelsTheStream) {
  ForkJoinPool pool(1);
  EXPECT_THROW(parallel(std::views::iota(0, 4), pool).for_each([&](int) { pool.shutdown_now(); }),
               Cancelled);
  EXPECT_THROW(std::ignore = parallel(std::views::iota(0, 4), pool).count(), Rejected);
}

VIRTUAL_TEST(Stream, SlowSourceIsWalkedOnceAndSerially) {
  const Instant start = this_thread::now();
  parallel(Crawl{100, [](int) { this_thread::compute(10ms); }}).for_each([](int) {});
  EXPECT_EQ(std::chrono::floor<std::chrono::milliseconds>(this_thread::now() - start), 1s);
}

TEST(StreamVirtual, TasksAreLabelledWithTheirItems) {
  struct Labels final : EventSink {
    void consume(std::span<const Event> events) override {
      for (const Event& event : events) {
        if (const auto* fork = event.as<event::Forked>())
          seen.push_back(names().describe(fork->label));
      }
    }
    std::vector<std::string> seen;
  } labels;
  Context(VirtualRuntime::create({.cores = 2}), {.sink = &labels}).run([] {
    parallel(std::views::iota(0, 8)).for_each([](int) {});
  });
  EXPECT_THAT(labels.seen, UnorderedElementsAre("0–3", "6–7", "0–1"));
}

}  // namespace
}  // namespace poolscope::testing
