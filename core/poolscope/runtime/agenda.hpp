#pragma once

#include <cstdint>
#include <vector>

#include "poolscope/runtime/virtual_thread.hpp"

namespace poolscope::detail {

/// The virtual clock's event queue: a binary heap in which a thread has at most one entry, so that
/// moving or cancelling one leaves nothing behind.
class Agenda {
 public:
  [[nodiscard]] Instant next_due() const { return heap_.empty() ? never : heap_.front().due; }
  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] VirtualThread& front() const { return *heap_.front().thread; }

  /// Among threads due at one instant, the lowest rank goes first.
  void schedule(VirtualThread& thread, Instant due, std::int64_t rank) {
    thread.due = due;
    if (thread.agenda_index == VirtualThread::unscheduled) {
      thread.agenda_index = heap_.size();
      heap_.emplace_back();
    }
    settle({due, rank, &thread}, thread.agenda_index);
  }

  void cancel(VirtualThread& thread) {
    const std::size_t index = std::exchange(thread.agenda_index, VirtualThread::unscheduled);
    if (index == VirtualThread::unscheduled) return;
    const Entry last = heap_.back();
    heap_.pop_back();
    if (index < heap_.size()) settle(last, index);
  }

 private:
  struct Entry {
    Instant due;
    std::int64_t rank = 0;
    VirtualThread* thread = nullptr;

    bool operator<(const Entry& other) const {
      return due != other.due ? due < other.due : rank < other.rank;
    }
  };

  /// Moves the gap at `index` up or down to where `entry` belongs, and fills it.
  void settle(const Entry& entry, std::size_t index) {
    while (index > 0 && entry < heap_[(index - 1) / 2]) {
      place(heap_[(index - 1) / 2], index);
      index = (index - 1) / 2;
    }
    for (std::size_t child = 2 * index + 1; child < heap_.size(); child = 2 * index + 1) {
      if (child + 1 < heap_.size() && heap_[child + 1] < heap_[child]) ++child;
      if (!(heap_[child] < entry)) break;
      place(heap_[child], index);
      index = child;
    }
    place(entry, index);
  }

  void place(const Entry& entry, std::size_t index) {
    heap_[index] = entry;
    entry.thread->agenda_index = index;
  }

  std::vector<Entry> heap_;
};

}  // namespace poolscope::detail
