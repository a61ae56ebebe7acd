#pragma once

#include <string_view>

#include "poolscope/scheduler/context.hpp"

namespace poolscope {

// These follow the calling thread's context, so the same code runs on either clock.
namespace this_thread {

[[nodiscard]] inline Instant now() { return Context::current().runtime().now(); }

/// Blocks. Throws `Interrupted` or `Aborted`.
void sleep_for(Duration duration);
/// Uses that much processor time. Like real computing it ignores interruption; it throws `Aborted`.
void compute(Duration duration);

[[nodiscard]] inline bool is_interrupted() { return Thread::current().is_interrupted(); }

}  // namespace this_thread

/// A name for a task in the trace. It costs nothing when nothing is recorded.
[[nodiscard]] inline Label label(std::string_view name) {
  return {Context::current().intern(name)};
}

/// Names a part of the running task in the trace, for as long as it lives.
class NamedPart {
 public:
  explicit NamedPart(const Label& name) : context_(Context::current()) {
    context_.record(event::Called{name});
  }
  NamedPart(const NamedPart&) = delete;
  NamedPart& operator=(const NamedPart&) = delete;
  ~NamedPart() { context_.record(event::Returned{}); }

 private:
  Context& context_;
};

}  // namespace poolscope
