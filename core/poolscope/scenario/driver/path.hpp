#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <memory>

#include "poolscope/runtime/random.hpp"
#include "poolscope/scenario/steps/step.hpp"
#include "poolscope/scheduler/forked.hpp"

namespace poolscope {

class Request;

/// A forked task, whose result is the span at its end.
using Child = Forked<Duration>;

/// A step in progress. The step gives `phase`, `begin` and `end` their meanings; they start at 0.
struct StepFrame {
  const Step* step = nullptr;
  /// Fixed by the step's position in the request, never by when or where it runs.
  RandomStream random;
  /// Multiplies every duration within.
  double scale = 1;
  std::uint32_t phase = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  bool is_named = false;
  Child child;

  [[nodiscard]] StepFrame nested(const Step& inner, std::uint64_t position) const {
    return {&inner, random.branch(position), scale};
  }
};

/// The steps that remain of one task, as a value: whichever thread has it can carry on.
class Path {
 public:
  Path(std::shared_ptr<Request> request, StepFrame first, Duration span);

  /// Does all that remains, and returns the longest chain of steps that leads to its end.
  Duration run();

  // For steps.
  void push(StepFrame frame) { frames_.push_back(std::move(frame)); }
  /// Pushes a frame that the trace shows as a part of the task, under that label.
  void call(StepFrame frame, const Label& label);
  void pop();

  void compute(double nanoseconds);
  void sleep(double nanoseconds);
  [[nodiscard]] Child fork(StepFrame frame, const Label& label);
  void join(Child& child);

  [[nodiscard]] Label range_label(std::uint32_t begin, std::uint32_t end) const;
  [[nodiscard]] Label fib_label(std::uint32_t n) const;

 private:
  void lengthen(Duration duration);

  std::shared_ptr<Request> request_;
  Duration span_;
  boost::container::small_vector<StepFrame, 3> frames_;
};

}  // namespace poolscope
