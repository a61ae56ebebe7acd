#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/schema/key_builder.hpp"

// When requests arrive, and how long things take.
namespace poolscope::schema {
namespace {

using enum Type;

KeyBuilder start() {
  return key(duration, "at", "From", "When it starts.").fallback(R"("0s")").example(R"("1s")");
}

KeyBuilder count(std::string_view help) {
  return key(integer, "count", "Count", help).range(0, limits::tasks);
}

/// A pattern that goes on until `for` or `count` ends it.
std::vector<Key> ongoing(std::vector<Key> keys, std::string_view count_help) {
  keys.insert(keys.end(), {key(duration, "for", "For", "How long it goes on.").example(R"("10s")"),
                           count(count_help).example("100"), start()});
  return keys;
}

}  // namespace

const Tables& arrival_patterns() {
  constexpr std::string_view in_all = "It ends after this many requests.";
  static const Tables all{
      {"count",
       "At once",
       "A burst of requests.",
       {count("How many.").fallback("1").example("6"), start()}},
      {"every", "Evenly spaced", "The first at once. On a scheduled pool it is a fixed rate.",
       ongoing({key(duration, "every", "Every", "From one request to the next.")
                    .positive()
                    .required(R"("10ms")")},
               in_all)},
      {"delay", "Fixed delay", "On a scheduled pool or a timer: a pause after each run.",
       ongoing({key(duration, "delay", "Delay", "From the end of one run to the next.")
                    .positive()
                    .required(R"("1s")")},
               in_all)},
      {"poisson", "Random", "Independent arrivals at a mean rate.",
       ongoing({key(rate, "poisson", "Rate", "One rate, or two for a ramp between them.")
                    .list()
                    .required(R"("200/s")")},
               in_all)},
      {"clients", "Clients", "Each waits for its answer, thinks, and asks again.",
       ongoing({key(integer, "clients", "Clients", "How many there are.")
                    .range(0, limits::threads)
                    .required("50"),
                key(distribution, "think", "Think time", "From an answer to the next request.")
                    .fallback(R"("0s")")
                    .example(R"("100ms")")},
               "Each client ends after this many requests.")}};
  return all;
}

const Tables& distributions() {
  static const Tables all{
      {"exp",
       "Exponential",
       "Mostly short, with no memory.",
       {key(duration, "exp", "Mean", "The average.").required(R"("40ms")")}},
      {"uniform",
       "Uniform",
       "Anywhere between two ends.",
       {key(duration, "uniform", "Between", "The lower end and the upper.")
            .list()
            .required(R"(["10ms", "50ms"])")}},
      {"median",
       "Log-normal",
       "A long tail, as most services have.",
       {key(duration, "median", "Median", "Half are shorter.").positive().required(R"("20ms")"),
        key(duration, "p99", "99th percentile", "One in a hundred is longer.")
            .required(R"("200ms")")}}};
  return all;
}

}  // namespace poolscope::schema
