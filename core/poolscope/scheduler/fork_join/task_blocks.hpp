#pragma once

#include <cstddef>
#include <new>
#include <utility>

#include "poolscope/runtime/platform.hpp"

namespace poolscope::detail {

/// Memory that one worker's small heap tasks have left behind, for its next ones. Every block comes
/// from `operator new`, so one may be taken from any cache, or none, and be given to any other.
class TaskBlocks {
 public:
  static constexpr std::size_t block_size = 120;

  TaskBlocks() = default;
  TaskBlocks(const TaskBlocks&) = delete;
  TaskBlocks& operator=(const TaskBlocks&) = delete;
  ~TaskBlocks() {
    while (first_ != nullptr) ::operator delete(take());
  }

  void* take() {
    if (first_ == nullptr) return ::operator new(block_size);
    --count_;
    return std::exchange(first_, first_->next);
  }
  void give(void* block) noexcept {
    if (count_ == capacity) return ::operator delete(block);
    ++count_;
    first_ = new (block) Free{first_};
  }

 private:
  struct Free {
    Free* next;
  };
  /// Two megabytes. AddressSanitizer has to see every block freed.
  static constexpr int capacity = platform::address_sanitizer ? 0 : 16384;

  Free* first_ = nullptr;
  int count_ = 0;
};

}  // namespace poolscope::detail
