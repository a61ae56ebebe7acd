#include <utility>

#include "poolscope/scenario/distribution.hpp"
#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scenario/reader/fields.hpp"
#include "poolscope/scenario/steps/kinds.hpp"

namespace poolscope {
namespace {

/// A frame's `begin` is its argument.
class FibStep final : public Step {
 public:
  FibStep(std::uint32_t n, const Distribution& strand) : n_(n), strand_(strand) {}

  void advance(Path& path, StepFrame& frame) const override {
    if (frame.phase == whole) {
      frame.begin = n_;
      frame.phase = forking;
    }
    const std::uint32_t n = frame.begin;
    if (n < 2) {
      strand(path, frame, 0);
      path.pop();
    } else if (frame.phase == forking) {
      frame.phase = calling;
      strand(path, frame, 0);
      frame.tickets.push_back(path.fork(call_of(frame, n - 1), {path.ledger().fib_name, n - 1}));
    } else if (frame.phase == calling) {
      frame.phase = joining;
      strand(path, frame, 1);
      path.call(call_of(frame, n - 2), {path.ledger().fib_name, n - 2});
    } else if (path.join(frame.tickets.front())) {
      strand(path, frame, 2);
      path.pop();
    }
  }

  [[nodiscard]] double tasks(JobTasks /*jobs*/) const override {
    double leaves = 1;
    double fewer = 1;
    for (std::uint32_t n = 2; n <= n_; ++n) fewer = std::exchange(leaves, leaves + fewer);
    return leaves - 1;
  }

 private:
  enum Phase : std::uint32_t { whole, forking, calling, joining };
  static constexpr std::uint32_t strands = 3;

  [[nodiscard]] StepFrame call_of(const StepFrame& caller, std::uint32_t n) const {
    StepFrame frame = caller.nested(*this, strands + n);
    frame.phase = forking;
    frame.begin = n;
    return frame;
  }

  void strand(Path& path, const StepFrame& frame, std::uint32_t which) const {
    path.compute(frame.scale * strand_.draw_nanoseconds(frame.random.branch(which)));
  }

  std::uint32_t n_;
  Distribution strand_;
};

}  // namespace

StepPointer read_fib_step(const Fields& fields, Reading& /*reading*/) {
  return std::make_unique<FibStep>(fields.integer<std::uint32_t>("fib"),
                                   fields.distribution("strand"));
}

}  // namespace poolscope
