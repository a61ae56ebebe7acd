#include "poolscope/scenario/driver/ledger.hpp"

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/quantities.hpp"

namespace poolscope {

std::optional<Suspensions::Errands::iterator> Suspensions::add(std::shared_ptr<Errand> errand) {
  const std::scoped_lock lock(mutex_);
  if (is_closed_) return std::nullopt;
  return errands_.insert(errands_.end(), std::move(errand));
}

void Suspensions::remove(Errands::iterator place) {
  const std::scoped_lock lock(mutex_);
  errands_.erase(place);
}

Suspensions::Errands Suspensions::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  return errands_;
}

Ledger::Ledger(Context& run_context)
    : context(run_context),
      range_name(context.intern("", NameForm::range)),
      fib_name(context.intern("fib", NameForm::call)),
      spawn_name(context.intern("spawn", NameForm::numbered)),
      item_name(context.intern("item", NameForm::numbered)),
      folder_name(context.intern("folder", NameForm::numbered)),
      alarms(context.runtime()),
      threads(context) {}

void Ledger::drain() {
  drainer_ = Thread::current().shared_from_this();
  is_draining_.store(true);
  while (has_outstanding_work()) context.runtime().park(never);
}

void Ledger::note_span(Duration span) {
  for (Duration known = longest_span_.load(std::memory_order_relaxed); span > known;) {
    if (!longest_span_.compare_exchange_weak(known, span)) continue;
    context.record(event::SpanGrew{span});
    return;
  }
}

void Ledger::note_task() {
  constexpr std::int64_t between_looks = 256;
  const std::int64_t tasks = tasks_.fetch_add(1, std::memory_order_relaxed) + 1;
  if (tasks % between_looks != 0) return;
  if (tasks > limits::tasks) {
    refuse("the run goes over the limit of " + format_count(limits::tasks) + " tasks");
  }
  // Tasks that take no time and run in place would never let the virtual clock's host stop them.
  context.runtime().compute(Duration::zero());
}

void Ledger::refuse(const std::string& cause) {
  const std::scoped_lock lock(mutex_);
  if (!refusal_) refusal_ = cause;
}

std::optional<std::string> Ledger::refusal() const {
  const std::scoped_lock lock(mutex_);
  return refusal_;
}

void Ledger::send_aside(const OpenPool& pool, const std::function<void()>& send) {
  // Beyond this many, holding the sender up is the lesser evil.
  constexpr int most_senders = 1000;
  bool is_aside = false;
  if (pool.may_borrow_caller() && senders_.load() < most_senders) {
    ++senders_;
    grow_within_limit([&] {
      threads.start({.name = "submitter", .external = true},
                    [this, send, outstanding = Outstanding(*this)] {
                      send();
                      --senders_;
                    });
      is_aside = true;
    });
    if (!is_aside) --senders_;
  }
  if (!is_aside) send();
}

}  // namespace poolscope
