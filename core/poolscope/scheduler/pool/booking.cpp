#include "poolscope/scheduler/pool/booking.hpp"

#include "poolscope/scheduler/pool/dispatcher.hpp"

namespace poolscope::detail {

void Booking::begin_run(FutureState& task) noexcept {
  const Runtime& runtime = Context::current().runtime();
  if (runtime.is_aborted()) task.cancel();
  if (cadence == Cadence::from_start) started = runtime.now();
}

void Booking::fail(std::exception_ptr error) const noexcept {
  const std::shared_ptr<Dispatcher> owner = pool.lock();
  if (!owner || owner->kind() != PoolKind::timer) return;
  for (Runnable& task : owner->stop()) task.cancel();
  owner->context().report_uncaught(error);
}

bool Booking::renew(FutureState& task) noexcept {
  if (task.state() != TaskState::queued) return false;
  if (const std::shared_ptr<Dispatcher> owner = pool.lock()) {
    if (cadence == Cadence::from_start) due = started;
    if (cadence == Cadence::from_end) due = owner->context().runtime().now();
    due = after(due, period);
    if (owner->schedule_again(task, label, due, place)) return true;
  }
  task.cancel();
  return false;
}

void Booking::cancel() const noexcept {
  if (const auto owner = remove_on_cancel ? pool.lock() : nullptr) owner->unschedule(place);
}

}  // namespace poolscope::detail
