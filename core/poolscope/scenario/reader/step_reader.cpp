#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/reader/reading.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {
namespace {

using Reader = StepPointer (*)(const Fields& fields, Reading& reading);

Reader reader_of(const schema::Table& kind) {
  static const std::map<std::string_view, Reader> readers{
      {"cpu", read_cpu_step},           {"io", read_io_step},         {"hold", read_hold_step},
      {"call", read_call_step},         {"choose", read_choose_step}, {"fail", read_fail_step},
      {"spawn", read_spawn_step},       {"sync", read_sync_step},     {"split", read_split_step},
      {"chunks", read_chunks_step},     {"stream", read_stream_step}, {"fib", read_fib_step},
      {"tree", read_tree_step},         {"folder", read_folder_step}, {"forks", read_forks_step},
      {"pipeline", read_pipeline_step},
  };
  return readers.at(kind.name);
}

const schema::Table& kind_of(const Value& table) {
  const schema::Table* found = nullptr;
  Words names;
  for (const schema::Table& kind : schema::step_kinds()) {
    names.push_back(kind.name);
    if (!table.find(kind.name)) continue;
    if (found != nullptr) {
      table.fail(
          fmt::format("one step has both {} and {}; make them two steps", found->name, kind.name));
    }
    found = &kind;
  }
  if (found != nullptr) return *found;
  table.expect_keys("a step", key_names(schema::step_kinds()));
  table.fail(fmt::format("a step needs one of {}", fmt::join(names, ", ")));
}

}  // namespace

StepPointer read_steps(const Value& steps, Reading& reading) {
  if (++reading.step_depth > limits::nesting) {
    steps.fail(fmt::format("steps are nested over the limit of {} deep", limits::nesting));
  }
  reading.job->depth = std::max(reading.job->depth, reading.step_depth);
  std::vector<StepPointer> sequence;
  for (const Value& table : steps.items()) {
    const schema::Table& kind = kind_of(table);
    const Fields fields(table, kind, fmt::format("the {} step", kind.name));
    sequence.push_back(reader_of(kind)(fields, reading));
  }
  --reading.step_depth;
  return sequence.size() == 1 ? std::move(sequence.front()) : make_sequence(std::move(sequence));
}

StepPointer read_steps_within(std::string_view keeper, const Value& steps, Reading& reading) {
  const std::string_view outer = std::exchange(reading.thread_keeper, keeper);
  StepPointer read = read_steps(steps, reading);
  reading.thread_keeper = outer;
  return read;
}

Manner read_manner(const Fields& fields, const Reading& reading) {
  const Manner manner{.managed = fields.flag("managed"),
                      .async = fields.has("async") && fields.flag("async"),
                      .pinned = fields.flag("pinned")};
  if (manner.async && (manner.managed || manner.pinned)) {
    fields.get("async").fail("frees the thread, so the step cannot also be managed or pinned");
  }
  if (manner.async && !reading.thread_keeper.empty()) {
    fields.get("async").fail(
        fmt::format("an item of a {} cannot give up its thread", reading.thread_keeper));
  }
  return manner;
}

}  // namespace poolscope
