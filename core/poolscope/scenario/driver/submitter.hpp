#pragma once

#include <memory>
#include <mutex>

#include "poolscope/scenario/arrival.hpp"
#include "poolscope/scenario/driver/job.hpp"
#include "poolscope/scheduler/thread_group.hpp"

namespace poolscope {

/// Sends the requests of one `arrive` entry when they are due, from a thread of its own that exists
/// only while there are more to send.
class Submitter {
 public:
  /// It sends nothing until it is given an entry.
  Submitter(Ledger& ledger, Job& job, RandomStream random);

  /// One thread at a time.
  void change(const Arrival& arrival, double load, Instant now, ThreadGroup& threads);

 private:
  void send_all();

  Ledger& ledger_;
  Job& job_;
  const RandomStream random_;

  std::mutex mutex_;
  ArrivalClock clock_;
  std::shared_ptr<Thread> thread_;
};

}  // namespace poolscope
