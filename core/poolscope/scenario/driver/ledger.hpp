#pragma once

#include <atomic>
#include <cstdint>

#include "poolscope/scheduler/context.hpp"

namespace poolscope {

/// What all the requests of a run share.
struct Ledger {
  explicit Ledger(Context& run_context)
      : context(run_context),
        range_name(context.intern("", NameForm::range)),
        fib_name(context.intern("fib", NameForm::call)) {}

  void note_span(Duration span) {
    for (Duration known = longest_span.load(std::memory_order_relaxed); span > known;) {
      if (!longest_span.compare_exchange_weak(known, span)) continue;
      context.record(event::SpanGrew{span});
      return;
    }
  }

  Context& context;
  const NameId range_name;
  const NameId fib_name;
  std::atomic<Duration> longest_span{};
  /// Requests that still have a task, and submitters that have more to send.
  std::atomic<std::int64_t> outstanding{0};
};

}  // namespace poolscope
