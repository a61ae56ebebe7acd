#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "poolscope/scenario/arrival.hpp"
#include "poolscope/scenario/driver/job.hpp"

namespace poolscope {

/// Sends the requests of one `arrive` entry, or of one of its clients, when they are due. It has a
/// thread of its own while there are more to send, unless the pool repeats the job itself.
///
/// Its public methods are for one thread at a time.
class Submitter {
 public:
  /// It sends nothing until it is given an entry.
  Submitter(Job& job, RandomStream random);

  void change(const Arrival& arrival, double load, Instant now);
  /// Takes the job off its pool's schedule, if it is on one.
  void cancel_schedule();

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// Of the request that is due next, which then counts as sent.
  Origin take_next();
  void send_all();
  /// When the client asks next.
  Instant await_answer(Request& request, const Origin& origin, const Distribution& think);
  void check_pace(Instant now);
  void book(OpenTimedPool& pool, Lock& lock);
  bool run_periodic(Instant due, std::uint64_t version);

  Job& job_;
  Ledger& ledger_;
  const RandomStream random_;
  Future<void> schedule_;

  std::mutex mutex_;
  ArrivalClock clock_;
  std::shared_ptr<Thread> thread_;
  /// The pool that repeats the job, if one does.
  OpenTimedPool* timed_pool_ = nullptr;
  /// Counts the changes, which make an earlier schedule's runs stale.
  std::uint64_t version_ = 0;
  Instant pace_checked_;
};

}  // namespace poolscope
