#pragma once

#include <atomic>
#include <string>

#include "poolscope/scheduler/completion.hpp"

namespace poolscope::detail {

/// A pool's name, its id in the trace and its phase.
class Lifecycle {
 public:
  /// An empty name becomes pool-1, pool-2, and so on.
  Lifecycle(Context& context, PoolKind kind, const std::string& name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] PoolId id() const { return id_; }
  [[nodiscard]] PoolPhase phase() const { return phase_.load(); }
  [[nodiscard]] bool is_running() const { return phase() == PoolPhase::running; }

  /// Never goes back. The caller holds the pool's lock. Once it is `terminated` the pool's
  /// destructor may go ahead, so that must take the lock too.
  void advance(PoolPhase phase);
  /// Throws `Interrupted` or `Aborted`.
  bool await_termination(Duration timeout);
  /// For a destructor: it is never interrupted.
  void await_termination();

  [[noreturn]] void throw_rejected(RejectionCause cause) const;

 private:
  Context& context_;
  std::string name_;
  PoolId id_;
  std::atomic<PoolPhase> phase_{PoolPhase::running};
  Completion termination_;
};

}  // namespace poolscope::detail
