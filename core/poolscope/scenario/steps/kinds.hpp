#pragma once

#include <vector>

#include "poolscope/scenario/steps/step.hpp"

namespace poolscope {

class Fields;
struct Reading;

StepPointer make_sequence(std::vector<StepPointer> steps);
/// The `managed`, `async` and `pinned` of a step that waits.
Manner read_manner(const Fields& fields, const Reading& reading);

StepPointer read_cpu_step(const Fields& fields, Reading& reading);
StepPointer read_io_step(const Fields& fields, Reading& reading);
StepPointer read_hold_step(const Fields& fields, Reading& reading);
StepPointer read_call_step(const Fields& fields, Reading& reading);
StepPointer read_choose_step(const Fields& fields, Reading& reading);
StepPointer read_fail_step(const Fields& fields, Reading& reading);
StepPointer read_spawn_step(const Fields& fields, Reading& reading);
StepPointer read_sync_step(const Fields& fields, Reading& reading);
StepPointer read_split_step(const Fields& fields, Reading& reading);
StepPointer read_chunks_step(const Fields& fields, Reading& reading);
StepPointer read_stream_step(const Fields& fields, Reading& reading);
StepPointer read_fib_step(const Fields& fields, Reading& reading);
StepPointer read_tree_step(const Fields& fields, Reading& reading);
StepPointer read_folder_step(const Fields& fields, Reading& reading);
StepPointer read_forks_step(const Fields& fields, Reading& reading);
StepPointer read_pipeline_step(const Fields& fields, Reading& reading);

}  // namespace poolscope
