#include <map>

#include "poolscope/scenario/pools/fork_join_spec.hpp"
#include "poolscope/scenario/pools/kinds.hpp"
#include "poolscope/scenario/reader/reading.hpp"

namespace poolscope {
namespace {

using Reader = std::unique_ptr<PoolSpec> (*)(const Fields& fields, const Reading& reading);

Reader reader_of(const schema::Table& kind) {
  static const std::map<std::string_view, Reader> readers{
      {"sequential", read_sequential_pool}, {"thread-per-task", read_thread_per_task_pool},
      {"fixed", read_fixed_pool},           {"single", read_thread_pool},
      {"cached", read_cached_pool},         {"thread-pool", read_thread_pool},
      {"scheduled", read_scheduled_pool},   {"timer", read_timer_pool},
      {"fork-join", ForkJoinSpec::read},    {"virtual", read_virtual_pool},
      {"mailbox", read_mailbox_pool},
  };
  return readers.at(kind.name);
}

}  // namespace

std::shared_ptr<const PoolSpec> read_pool(const Value& table, const Reading& reading) {
  const schema::Tables& kinds = schema::pool_kinds();
  if (!table.find("kind")) table.expect_keys("a pool", key_names(kinds));
  const Value word = table.require("kind");
  const schema::Table& kind = kinds.at(word.one_of(kinds.front().find("kind")->words));

  const Fields fields(table, kind, "a " + std::string(kind.name) + " pool");
  std::unique_ptr<PoolSpec> spec = reader_of(kind)(fields, reading);
  spec->name = fields.get("name").name();
  spec->kind = kind.name;
  if (spec->name == common_pool_name && kind.name != "fork-join") {
    word.fail("the common pool is always fork-join; give this pool another name");
  }
  return spec;
}

}  // namespace poolscope
