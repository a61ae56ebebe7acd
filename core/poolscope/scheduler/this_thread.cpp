#include "poolscope/scheduler/this_thread.hpp"

#include <algorithm>

#include "poolscope/scheduler/errors.hpp"
#include "poolscope/scheduler/waiting.hpp"

namespace poolscope::this_thread {

void sleep_for(Duration duration) {
  const detail::BlockedScope blocked({WaitReason::sleep, std::max(duration, Duration::zero())});
  detail::park_until(detail::deadline_after(duration), detail::Interruption::throws,
                     [] { return false; });
}

void compute(Duration duration) {
  const Context& context = Context::current();
  if (duration > Duration::zero()) context.record(event::Computing{duration});
  context.runtime().compute(duration);
  if (context.runtime().is_aborted()) throw Aborted();
}

}  // namespace poolscope::this_thread
