#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/reader/reading.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {
namespace {

struct Kind {
  /// The first is the one that names the step.
  Words keys;
  StepPointer (*read)(const Value& table, Reading& reading);
};

const auto& kinds() {
  static const std::array all{
      Kind{{"cpu"}, read_cpu_step},
      Kind{{"io", "managed"}, read_io_step},
      Kind{{"split", "threshold", "each", "skew", "divide", "merge", "join"}, read_split_step},
      Kind{{"fib", "strand"}, read_fib_step},
  };
  return all;
}

const Kind& kind_of(const Value& table) {
  const Kind* found = nullptr;
  Words names;
  for (const Kind& kind : kinds()) {
    names.push_back(kind.keys.front());
    if (!table.find(kind.keys.front())) continue;
    if (found != nullptr) {
      table.fail(fmt::format("one step has both {} and {}; make them two steps",
                             found->keys.front(), kind.keys.front()));
    }
    found = &kind;
  }
  if (found != nullptr) return *found;
  table.expect_keys("a step", names);
  table.fail(fmt::format("a step needs one of {}", fmt::join(names, ", ")));
}

}  // namespace

StepPointer read_steps(const Value& steps, Reading& reading) {
  if (++reading.step_depth > limits::nesting) {
    steps.fail(fmt::format("steps are nested over the limit of {} deep", limits::nesting));
  }
  std::vector<StepPointer> sequence;
  for (const Value& table : steps.items()) {
    const Kind& kind = kind_of(table);
    table.expect_keys(fmt::format("the {} step", kind.keys.front()), kind.keys);
    sequence.push_back(kind.read(table, reading));
  }
  --reading.step_depth;
  return sequence.size() == 1 ? std::move(sequence.front()) : make_sequence(std::move(sequence));
}

}  // namespace poolscope
