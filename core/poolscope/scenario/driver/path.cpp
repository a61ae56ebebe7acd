#include "poolscope/scenario/driver/path.hpp"

#include "poolscope/scenario/driver/request.hpp"
#include "poolscope/scenario/quantities.hpp"
#include "poolscope/scheduler/this_thread.hpp"

namespace poolscope {

Path::Path(std::shared_ptr<Request> request, StepFrame first, Duration span)
    : request_(std::move(request)), span_(span) {
  push(std::move(first));
}

Duration Path::run() {
  const Runtime& runtime = request_->ledger().context.runtime();
  try {
    while (!frames_.empty() && !runtime.is_aborted()) {
      frames_.back().step->advance(*this, frames_.back());
    }
  } catch (...) {
    while (!frames_.empty()) pop();
    throw;
  }
  while (!frames_.empty()) pop();
  return span_;
}

void Path::call(StepFrame frame, const Label& label) {
  request_->ledger().context.record(event::Called{label});
  frame.is_named = true;
  push(std::move(frame));
}

void Path::pop() {
  const bool named = frames_.back().is_named;
  frames_.pop_back();
  if (named) request_->ledger().context.record(event::Returned{});
}

void Path::compute(double nanoseconds) {
  const Duration duration = from_nanoseconds(nanoseconds);
  this_thread::compute(duration);
  lengthen(duration);
}

void Path::sleep(double nanoseconds) {
  const Duration duration = from_nanoseconds(nanoseconds);
  this_thread::sleep_for(duration);
  lengthen(duration);
}

void Path::lengthen(Duration duration) {
  span_ = after(Instant(span_), duration).time_since_epoch();
  request_->ledger().note_span(span_);
}

Child Path::fork(StepFrame frame, const Label& label) {
  return poolscope::fork(
      [request = request_, frame = std::move(frame), span = span_]() mutable {
        return Path(std::move(request), std::move(frame), span).run();
      },
      label);
}

void Path::join(Child& child) { span_ = std::max(span_, child.join()); }

Label Path::range_label(std::uint32_t begin, std::uint32_t end) const {
  return {request_->ledger().range_name, begin, end - 1};
}

Label Path::fib_label(std::uint32_t n) const { return {request_->ledger().fib_name, n}; }

}  // namespace poolscope
