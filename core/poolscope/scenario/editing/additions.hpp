#pragma once

#include <vector>

#include "poolscope/scenario/edit.hpp"
#include "poolscope/scenario/editing/outline.hpp"

namespace poolscope {

/// The names of the scenario's pools, jobs or resources.
std::vector<std::string> names_of(const Node& root, schema::Type type);

/// A table of that kind, with a value to start from for each key that it cannot do without.
Node starting_table(const schema::Table& kind, const Place& place);

/// Appends an item, of that kind if the list has kinds. It has a name of its own and refers to
/// things that exist, which the edits add where the scenario has none.
std::vector<Edit> addition_to(const Part& list, const schema::Table* kind, const Node& root);

}  // namespace poolscope
