#pragma once

#include <vector>

#include "poolscope/scenario/document.hpp"

namespace poolscope::ui {

/// The scenarios that are built in. The first is what the window opens on.
std::vector<Document> examples();

}  // namespace poolscope::ui
