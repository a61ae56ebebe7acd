#pragma once

#include "poolscope/trace/event_sink.hpp"
#include "poolscope/trace/trace_state.hpp"

namespace poolscope {

/// A sink that interprets the events that it gets.
class StateSink : public EventSink {
 public:
  /// The state after the last event consumed. Not while another thread may be delivering events.
  [[nodiscard]] virtual const TraceState& head() const = 0;
};

}  // namespace poolscope
