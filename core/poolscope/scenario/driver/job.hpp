#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "poolscope/scenario/driver/request.hpp"
#include "poolscope/scenario/scenario.hpp"
#include "poolscope/scheduler/future.hpp"

namespace poolscope {

using OpenPools = std::vector<std::unique_ptr<OpenPool>>;

/// A scenario's job while it runs: it turns arrivals into tasks.
class Job {
 public:
  Job(Ledger& ledger, const OpenPools& pools, JobId id, std::shared_ptr<const JobSpec> spec);

  /// Requests that start from now on use the new steps. One thread at a time.
  void change(std::shared_ptr<const JobSpec> spec);
  /// From any thread. `random` fixes all the durations within the request.
  void submit(Instant due, RandomStream random);
  /// Cancels every unfinished request. One that is running runs on, and its result is dropped.
  void cancel();

 private:
  struct Pending {
    std::weak_ptr<Request> request;
    Future<void> future;
  };

  void perform(const std::shared_ptr<Request>& request, RandomStream random) const;
  void remember(Pending pending);

  Ledger& ledger_;
  const OpenPools& pools_;
  const JobId id_;
  const NameId name_;
  std::atomic<std::uint32_t> requests_{0};
  /// Requests in progress point into the older versions, so they all stay.
  std::vector<std::shared_ptr<const JobSpec>> versions_;
  std::atomic<const JobSpec*> spec_{nullptr};

  std::mutex mutex_;
  std::vector<Pending> pending_;
  std::size_t sweep_at_ = 0;
};

}  // namespace poolscope
