#include "poolscope/scheduler/pool/lifecycle.hpp"

#include "poolscope/scheduler/errors.hpp"

namespace poolscope::detail {

Lifecycle::Lifecycle(Context& context, PoolKind kind, const std::string& name)
    : context_(context),
      name_(name.empty() ? "pool-" + std::to_string(context.next_pool_number()) : name),
      id_(context.open_pool(name_, kind)) {}

void Lifecycle::advance(PoolPhase phase) {
  if (phase <= phase_.load()) return;
  context_.record(event::PhaseChanged{id_, phase});
  phase_.store(phase);
  if (phase == PoolPhase::terminated) termination_.complete();
}

bool Lifecycle::await_termination(Duration timeout) {
  return phase() == PoolPhase::terminated ||
         termination_.wait_until(deadline_after(timeout), Interruption::throws,
                                 {WaitReason::termination});
}

void Lifecycle::await_termination() {
  termination_.wait_until(never, Interruption::ignored, {WaitReason::termination});
}

void Lifecycle::throw_rejected(RejectionCause cause) const {
  throw Rejected("pool " + name_ + (cause == RejectionCause::full ? " is full" : " is shut down"));
}

}  // namespace poolscope::detail
