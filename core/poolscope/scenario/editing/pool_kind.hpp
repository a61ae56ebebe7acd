#pragma once

#include <optional>
#include <string>

#include "poolscope/scenario/reader/node.hpp"
#include "poolscope/scenario/schema.hpp"

namespace poolscope {

/// Whether a preset is what it is by that key: `single` with another `core` is no longer single.
bool is_preset_key(const schema::Table& kind, std::string_view key);

/// How many threads the pool at that position has, as TOML, if its kind leaves that open.
std::optional<std::string> pool_size(const Node& root, std::size_t pool);

/// Gives a pool another kind. It keeps its size, or takes `spare_size` if it has none, and loses
/// only the keys that the new kind lacks or presets. The actions that set those keys follow.
void change_pool_kind(Node& root, std::size_t pool, const schema::Table& kind,
                      const std::optional<std::string>& spare_size = {});

}  // namespace poolscope
