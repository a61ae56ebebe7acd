#pragma once

#include <vector>

#include "poolscope/analysis/finding.hpp"
#include "poolscope/analysis/findings/subject.hpp"

namespace poolscope::findings {

/// The most important first, and none that another explains.
std::vector<Finding> diagnose(const Inquiry& run);

}  // namespace poolscope::findings
