#include "poolscope/scheduler/waiting.hpp"

#include "poolscope/scheduler/errors.hpp"

namespace poolscope::detail {

bool is_interrupted_or_aborted() {
  return Context::current().runtime().is_aborted() || Thread::current().is_interrupted();
}

void throw_if_interrupted() {
  if (Context::current().runtime().is_aborted()) throw Aborted();
  if (Thread::current().clear_interrupt()) throw Interrupted();
}

}  // namespace poolscope::detail
