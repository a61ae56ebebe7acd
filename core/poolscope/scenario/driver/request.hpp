#pragma once

#include <atomic>

#include "poolscope/scenario/driver/ledger.hpp"

namespace poolscope {

/// One arrival of a job. Its tasks share it, so it lives until the last of them is gone.
class Request {
 public:
  Request(Ledger& ledger, JobId job, const Label& label, Instant due)
      : ledger_(ledger), job_(job), label_(label), due_(due) {
    ++ledger_.outstanding;
    ledger_.context.record(event::RequestArrived{job_, due_});
  }
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;
  /// A request that has no outcome by now was dropped by its pool.
  ~Request() {
    settle(RequestOutcome::cancelled);
    --ledger_.outstanding;
  }

  [[nodiscard]] Ledger& ledger() const { return ledger_; }

  void start() const { ledger_.context.record(event::RequestStarted{job_, due_}); }
  /// The first outcome is the one that counts.
  void settle(RequestOutcome outcome) {
    if (settled_.exchange(true)) return;
    ledger_.context.record(event::RequestEnded{due_, job_, label_.first, label_.name, outcome});
  }

 private:
  Ledger& ledger_;
  JobId job_;
  Label label_;
  Instant due_;
  std::atomic<bool> settled_{false};
};

}  // namespace poolscope
