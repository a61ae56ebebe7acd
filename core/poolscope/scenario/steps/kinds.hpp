#pragma once

#include <vector>

#include "poolscope/scenario/steps/step.hpp"

namespace poolscope {

class Value;
struct Reading;

StepPointer make_sequence(std::vector<StepPointer> steps);

StepPointer read_cpu_step(const Value& table, Reading& reading);
StepPointer read_io_step(const Value& table, Reading& reading);
StepPointer read_split_step(const Value& table, Reading& reading);
StepPointer read_fib_step(const Value& table, Reading& reading);

}  // namespace poolscope
