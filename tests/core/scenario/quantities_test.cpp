#include "poolscope/scenario/quantities.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace poolscope::testing {
namespace {

using namespace std::chrono_literals;

TEST(Quantities, DurationsAreReadAsPeopleTypeThem) {
  for (const char* text : {"40ms", "40 ms", "40MS", " 40\u00a0msec ", "40000µs", "40000 μs",
                           "40_000us", "0.04 sec", ".04s", "4e7ns", "40 Milliseconds"}) {
    EXPECT_EQ(parse_duration(text), 40ms) << text;
  }
  EXPECT_EQ(parse_duration("1.5min"), 90s);
  EXPECT_EQ(parse_duration("0"), 0s);
}

TEST(Quantities, DoubtfulDurationsAreRefusedWithTheCause) {
  for (const auto& [text, cause] : {std::pair{"40", "needs one of the units"},
                                    {"40m", "needs one of the units"},
                                    {"1,5s", "comma"},
                                    {"-1s", "negative"},
                                    {"fast", "not a duration"},
                                    {"inf s", "not a duration"},
                                    {"1e30s", "limit of 10 years"}}) {
    EXPECT_THAT([&text = text] { parse_duration(text); },
                ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr(cause)));
  }
}

TEST(Quantities, RatesAreReadAsPeopleTypeThem) {
  for (const char* text :
       {"200/s", "200 / sec", "12000/min", "0.2/ms", "200 per second", "200 RPS"}) {
    EXPECT_DOUBLE_EQ(parse_rate(text), 200) << text;
  }
  EXPECT_THROW(parse_rate("200"), std::invalid_argument);
}

TEST(Quantities, FiguresAreWrittenInTheUnitThatSuitsThem) {
  EXPECT_EQ(format_duration(212'440us), "212.4 ms");
  EXPECT_EQ(format_duration(999'999us), "1 s");
  EXPECT_EQ(format_duration(70us), "70 µs");
  EXPECT_EQ(format_duration(100s), "100 s");
  EXPECT_EQ(format_duration(0s), "0 s");
  EXPECT_EQ(format_count(1'234'567), "1,234,567");
}

TEST(Quantities, AWrittenDurationReadsBackTheSame) {
  rc::detail::TestParams seeded;
  seeded.seed = 1;
  const auto result = rc::detail::checkTestable(
      [] {
        const Duration duration(*rc::gen::inRange<std::int64_t>(0, 1'000'000'000'000));
        RC_ASSERT(parse_duration(format_duration(duration, 13)).count() == duration.count());
      },
      rc::detail::TestMetadata{}, seeded);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << rc::toString(result);
}

TEST(Quantities, EveryCountCanBeWritten) {
  EXPECT_EQ(format_count(-1234), "-1,234");
  EXPECT_EQ(format_count(INT64_MIN), "-9,223,372,036,854,775,808");
}

}  // namespace
}  // namespace poolscope::testing
