#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string_view>

#include "poolscope/analysis/analysis.hpp"
#include "poolscope/scenario/document.hpp"

namespace poolscope::testing {

using namespace std::chrono_literals;

inline std::shared_ptr<const Scenario> scenario_of(std::string_view toml,
                                                   Engine engine = Engine::sim) {
  return std::make_shared<const Scenario>(Document::parse(toml, "test.toml").read(engine));
}

inline Report report_of(std::string_view toml, Engine engine = Engine::sim) {
  return run_for_report(scenario_of(toml, engine));
}

/// A scenario with no overheads, one fork/join pool "p" and one job "j", followed by `rest`.
inline std::string one_job(int threads, std::string_view arrive, std::string_view steps,
                           std::string_view rest = "") {
  return "[machine]\noverheads = 'none'\n[[pool]]\nname = 'p'\nkind = 'fork-join'\nthreads = " +
         std::to_string(threads) + "\n[[job]]\nname = 'j'\narrive = " + std::string(arrive) +
         "\nsteps = [" + std::string(steps) + "]\n" + std::string(rest);
}

}  // namespace poolscope::testing
