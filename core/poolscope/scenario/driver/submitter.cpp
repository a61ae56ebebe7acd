#include "poolscope/scenario/driver/submitter.hpp"

namespace poolscope {
namespace {

enum Stream : std::uint8_t { gaps, requests };

}  // namespace

Submitter::Submitter(Ledger& ledger, Job& job, RandomStream random)
    : ledger_(ledger), job_(job), random_(random.branch(requests)), clock_(random.branch(gaps)) {}

void Submitter::change(const Arrival& arrival, double load, Instant now, ThreadGroup& threads) {
  const std::scoped_lock lock(mutex_);
  if (!clock_.change(arrival, load, now)) return;
  if (thread_) {
    thread_->unpark();
  } else if (clock_.due() != never) {
    thread_ = threads.start({.name = "submitter", .external = true}, [this] { send_all(); });
    ++ledger_.outstanding;
  }
}

void Submitter::send_all() {
  Runtime& runtime = ledger_.context.runtime();
  std::unique_lock lock(mutex_);
  for (; clock_.due() != never && !runtime.is_aborted(); lock.lock()) {
    const Instant due = clock_.due();
    if (runtime.now() < due) {
      lock.unlock();
      runtime.park(due);
      continue;
    }
    const RandomStream random = random_.branch(clock_.sent());
    clock_.advance();
    lock.unlock();
    job_.submit(due, random);
  }
  thread_.reset();
  --ledger_.outstanding;
}

}  // namespace poolscope
