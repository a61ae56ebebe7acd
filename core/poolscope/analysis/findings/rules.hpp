#pragma once

#include <optional>

#include "poolscope/analysis/finding.hpp"
#include "poolscope/analysis/findings/remedies.hpp"
#include "poolscope/analysis/findings/subject.hpp"
#include "poolscope/analysis/findings/wording.hpp"

// Each rule is a file in rules/ and a line in diagnose.cpp, which fills in the id and the pool.
namespace poolscope::findings {

using Rule = std::optional<Finding>(const Subject& pool);

Rule starvation_deadlock, resource_deadlock, lost_future, resource_bottleneck, abandoned_work,
    blocking_in_fork_join, late_schedule, max_never_reached, thread_explosion, too_fine,
    oversubscribed, head_of_line, idle_cores, overload, burst_rejections, too_coarse;

}  // namespace poolscope::findings
