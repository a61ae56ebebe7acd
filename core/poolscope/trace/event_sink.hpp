#pragma once

#include <span>

#include "poolscope/runtime/event.hpp"
#include "poolscope/trace/names.hpp"

namespace poolscope {

/// Receives a run's events in time order, and keeps the names that they refer to.
class EventSink {
 public:
  EventSink() = default;
  EventSink(const EventSink&) = delete;
  EventSink& operator=(const EventSink&) = delete;
  virtual ~EventSink() = default;

  /// Called by one thread at a time, which may be a worker in the middle of a steal: it must not
  /// throw or use the scheduler.
  virtual void consume(std::span<const Event> events) = 0;

  Names& names() { return names_; }
  [[nodiscard]] const Names& names() const { return names_; }

 private:
  Names names_;
};

}  // namespace poolscope
