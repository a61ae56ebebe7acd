#pragma once

#include <atomic>
#include <boost/intrusive/list.hpp>
#include <memory>
#include <mutex>
#include <vector>

#include "poolscope/scenario/driver/request.hpp"
#include "poolscope/scenario/scenario.hpp"

namespace poolscope {

/// A scenario's job while it runs: it turns arrivals into requests, and knows those that exist.
class Job {
 public:
  Job(Ledger& ledger, JobId id, std::shared_ptr<const JobSpec> spec);

  /// Attempts that are submitted from now on have the new settings, and those that start from now
  /// on the new steps. One thread at a time.
  void change(std::shared_ptr<const JobSpec> spec);

  // The rest is for any thread.
  [[nodiscard]] Ledger& ledger() const { return ledger_; }
  [[nodiscard]] JobId id() const { return id_; }
  [[nodiscard]] const JobSpec& spec() const { return *spec_.load(); }
  [[nodiscard]] OpenPool& pool() const { return *ledger_.pools[spec().pool]; }

  /// A request that has not been handed to a pool yet.
  std::shared_ptr<Request> arrive(const Origin& origin);
  std::shared_ptr<Request> submit(const Origin& origin);
  /// Cancels every unfinished request.
  void cancel();
  /// For a request that is being destroyed.
  void forget(Request& request);

 private:
  Ledger& ledger_;
  const JobId id_;
  const NameId name_;
  std::atomic<std::uint32_t> arrivals_{0};
  /// Requests in progress point into the older versions, so they all stay.
  std::vector<std::shared_ptr<const JobSpec>> versions_;
  std::atomic<const JobSpec*> spec_{nullptr};

  std::mutex mutex_;
  boost::intrusive::list<Request> requests_;
};

}  // namespace poolscope
