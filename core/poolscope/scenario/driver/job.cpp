#include "poolscope/scenario/driver/job.hpp"

#include "poolscope/scenario/driver/path.hpp"
#include "poolscope/scheduler/executor.hpp"

namespace poolscope {

Job::Job(Ledger& ledger, const OpenPools& pools, JobId id, std::shared_ptr<const JobSpec> spec)
    : ledger_(ledger),
      pools_(pools),
      id_(id),
      name_(ledger.context.intern(spec->name, NameForm::numbered)) {
  change(std::move(spec));
}

void Job::change(std::shared_ptr<const JobSpec> spec) {
  spec_.store(versions_.emplace_back(std::move(spec)).get());
}

void Job::submit(Instant due, RandomStream random) {
  const Label label{name_, ++requests_};
  const auto request = std::make_shared<Request>(ledger_, id_, label, due);
  try {
    Executor& pool = pools_[spec_.load()->pool]->executor();
    remember({request, pool.submit([=, this] { perform(request, random); }, {.label = label})});
  } catch (const Rejected&) {
    request->settle(RequestOutcome::rejected);
  } catch (const ThreadStartError&) {
    request->settle(RequestOutcome::rejected);
  }
}

void Job::perform(const std::shared_ptr<Request>& request, RandomStream random) const {
  request->start();
  try {
    Path(request, {spec_.load()->steps.get(), random}, Duration::zero()).run();
    request->settle(RequestOutcome::completed);
  } catch (const Cancelled&) {
    request->settle(RequestOutcome::cancelled);
  } catch (const Interrupted&) {
    request->settle(RequestOutcome::cancelled);
  } catch (...) {
    request->settle(RequestOutcome::failed);
    throw;
  }
}

void Job::remember(Pending pending) {
  const std::scoped_lock lock(mutex_);
  if (pending_.size() >= sweep_at_) {
    std::erase_if(pending_, [](const Pending& each) { return each.request.expired(); });
    sweep_at_ = 2 * pending_.size() + 8;
  }
  pending_.push_back(std::move(pending));
}

void Job::cancel() {
  std::vector<Pending> pending;
  {
    const std::scoped_lock lock(mutex_);
    pending.swap(pending_);
  }
  for (const auto& [weak_request, future] : pending) {
    const std::shared_ptr<Request> request = weak_request.lock();
    if (request && future.cancel(Interrupt::yes)) request->settle(RequestOutcome::cancelled);
  }
}

}  // namespace poolscope
