#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <utility>

#include "poolscope/scheduler/stream/traversal.hpp"

namespace poolscope::detail {

/// Puts what a stream's leaves produce back in the order of the source.
template <class Result>
class LeafResults {
 public:
  /// Any thread.
  void add(const Piece& leaf, Result result) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(leaf.first, Entry{leaf.end(), std::move(result)});
  }

  /// Any thread. Passes on each result whose predecessors have all been passed on, unless another
  /// thread is doing so: that one will find them.
  template <class Consumer>
  void drain(const Consumer& consumer) {
    std::unique_lock lock(mutex_);
    // While a result is being consumed, `next_` names an entry that is gone.
    while (auto node = waiting_.extract(next_)) {
      lock.unlock();
      consumer(std::move(node.mapped().result));
      lock.lock();
      next_ = node.mapped().end;
    }
  }

 private:
  struct Entry {
    std::size_t end;
    Result result;
  };

  std::mutex mutex_;
  std::map<std::size_t, Entry> waiting_;
  std::size_t next_ = 0;
};

}  // namespace poolscope::detail
