#include "poolscope/scheduler/compose/timeout.hpp"

#include "poolscope/scheduler/compose/step.hpp"
#include "poolscope/scheduler/scheduled_pool.hpp"
#include "poolscope/scheduler/this_thread.hpp"

namespace poolscope::detail {

void start_timeout(Stage& stage, Duration timeout, Runnable expire) {
  if (stage.is_done()) return;
  auto disarm = [alarm = Context::current().timer().schedule(std::move(expire), timeout,
                                                             {label("time-out")})](Stage&) {
    if (alarm.state() == TaskState::queued) alarm.cancel();
  };
  using Disarm = Step<void, 1, decltype(disarm), OnFailure::run, Yields::value>;
  const StageReference<Disarm> step(new Disarm(std::move(disarm), {}));
  step->follow({&stage});
}

}  // namespace poolscope::detail
