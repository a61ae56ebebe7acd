#include "poolscope/scenario/driver/job.hpp"

namespace poolscope {

Job::Job(Ledger& ledger, JobId id, std::shared_ptr<const JobSpec> spec)
    : ledger_(ledger), id_(id), name_(ledger.context.intern(spec->name, NameForm::numbered)) {
  change(std::move(spec));
}

void Job::change(std::shared_ptr<const JobSpec> spec) {
  spec_.store(versions_.emplace_back(std::move(spec)).get());
}

std::shared_ptr<Request> Job::arrive(const Origin& origin) {
  auto request = std::make_shared<Request>(*this, Label{name_, ++arrivals_}, origin);
  const std::scoped_lock lock(mutex_);
  requests_.push_back(*request);
  return request;
}

std::shared_ptr<Request> Job::submit(const Origin& origin) {
  std::shared_ptr<Request> request = arrive(origin);
  request->submit();
  return request;
}

void Job::forget(Request& request) {
  const std::scoped_lock lock(mutex_);
  requests_.erase(requests_.iterator_to(request));
}

void Job::cancel() {
  std::vector<std::shared_ptr<Request>> alive;
  {
    const std::scoped_lock lock(mutex_);
    for (Request& request : requests_) alive.push_back(request.weak_from_this().lock());
  }
  // Newest first, so that a thread or a permit that comes free goes to none of the others.
  for (; !alive.empty(); alive.pop_back()) {
    if (alive.back()) alive.back()->cancel();
  }
}

}  // namespace poolscope
