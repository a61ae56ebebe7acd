#include <array>

#include "poolscope/scenario/pools/fork_join_spec.hpp"
#include "poolscope/scenario/reader/reading.hpp"

namespace poolscope {
namespace {

struct Kind {
  std::string_view name;
  Words keys;
  std::unique_ptr<PoolSpec> (*read)(const Value& table, const Reading& reading);
};

const auto& kinds() {
  static const std::array all{
      Kind{"fork-join", {"threads", "order", "steal", "victim"}, ForkJoinSpec::read},
  };
  return all;
}

}  // namespace

std::shared_ptr<const PoolSpec> read_pool(const Value& table, const Reading& reading) {
  Words names;
  Words keys{"name", "kind"};
  for (const Kind& kind : kinds()) {
    names.push_back(kind.name);
    keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
  }
  if (!table.find("kind")) table.expect_keys("a pool", keys);
  const Kind& kind = kinds().at(table.require("kind").one_of(names));

  keys.resize(2);
  keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
  table.expect_keys("a " + std::string(kind.name) + " pool", keys);
  std::unique_ptr<PoolSpec> spec = kind.read(table, reading);
  spec->name = table.require("name").name();
  spec->kind = kind.name;
  return spec;
}

}  // namespace poolscope
