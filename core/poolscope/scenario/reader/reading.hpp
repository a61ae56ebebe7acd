#pragma once

#include <memory>
#include <string>
#include <vector>

#include "poolscope/scenario/reader/value.hpp"
#include "poolscope/scenario/scenario.hpp"

namespace poolscope {

/// The names of a scenario's pools or jobs, in order.
class NameList {
 public:
  explicit NameList(std::string_view what) : what_(what) {}

  void add(const Value& name);
  [[nodiscard]] std::size_t position(const Value& name) const;

 private:
  std::string_view what_;
  std::vector<std::string> names_;
};

/// What the reader of one part of a scenario knows about the rest.
struct Reading {
  Engine engine = Engine::sim;
  /// At the start of the run, which is when it sizes the defaults.
  int cores = 0;
  NameList pools{"pool"};
  NameList jobs{"job"};
  int step_depth = 0;
};

std::shared_ptr<const PoolSpec> read_pool(const Value& table, const Reading& reading);
/// One step, or a list of them to run in order.
StepPointer read_steps(const Value& steps, Reading& reading);
/// Throws `ScenarioError`. The root has its common pool already, and lists of pools and jobs.
Scenario read_scenario(const Node& root, Engine engine);

}  // namespace poolscope
