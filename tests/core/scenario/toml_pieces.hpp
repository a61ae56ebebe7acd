#pragma once

#include <string>
#include <string_view>

#include "scenario_support/scenarios.hpp"

namespace poolscope::testing {

inline constexpr const char* once = "{ count = 1 }";

/// A scenario with no overheads and these settings for its one pool "p", followed by `rest`.
inline std::string on_pool(std::string_view settings, std::string_view rest) {
  return "[machine]\noverheads = 'none'\n[[pool]]\nname = 'p'\n" + std::string(settings) + "\n" +
         std::string(rest);
}

inline std::string job(std::string_view name, std::string_view arrive, std::string_view steps,
                       std::string_view settings = "") {
  return "[[job]]\nname = '" + std::string(name) + "'\narrive = " + std::string(arrive) +
         "\nsteps = [" + std::string(steps) + "]\n" + std::string(settings) + "\n";
}

inline std::string action(std::string_view at, std::string_view what) {
  return "[[action]]\nat = '" + std::string(at) + "'\n" + std::string(what) + "\n";
}

inline std::string fixed(int threads, std::string_view more = "") {
  return "kind = 'fixed'\nthreads = " + std::to_string(threads) + "\n" + std::string(more);
}

/// Completed, rejected, failed, timed out, cancelled and unfinished.
inline std::vector<std::int64_t> outcomes(const JobReport& job) {
  return {job.completed, job.rejected, job.failed, job.timed_out, job.cancelled, job.unfinished()};
}

}  // namespace poolscope::testing
