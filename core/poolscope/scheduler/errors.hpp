#pragma once

#include <stdexcept>

#include "poolscope/runtime/runtime.hpp"

namespace poolscope {

/// An executor refused a task, because it is full or shut down.
class Rejected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The task was cancelled, so it has no result.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("the task was cancelled") {}
};

class TimedOut : public std::runtime_error {
 public:
  TimedOut() : std::runtime_error("timed out") {}
};

/// A blocking call ended early because its thread was interrupted. Throwing it clears the request.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("the thread was interrupted") {}
};

/// A blocking call or a computation ended early because its whole context was aborted.
class Aborted : public std::runtime_error {
 public:
  Aborted() : std::runtime_error("the run was aborted") {}
};

}  // namespace poolscope
