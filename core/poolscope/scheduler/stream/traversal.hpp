#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <limits>
#include <memory>
#include <optional>

#include "poolscope/scheduler/completion.hpp"

namespace poolscope {
class ForkJoinPool;
}

namespace poolscope::detail {

/// Consecutive items that have been read from a source with no random access.
struct Batch {
  std::size_t first = 0;
  std::size_t size = 0;
};

/// Consecutive items of a stream's source, by position.
struct Piece {
  std::size_t first = 0;
  std::size_t size = 0;
  /// Holds the items, unless the source has random access.
  std::shared_ptr<Batch> batch;

  [[nodiscard]] std::size_t end() const { return first + size; }
};

/// One pass over a stream's source: splits it as Java does, and runs the leaves in a fork/join
/// pool. Its tasks never join. They count themselves off, and only the caller of `run` waits.
class Traversal {
 public:
  Traversal(const Traversal&) = delete;
  Traversal& operator=(const Traversal&) = delete;

  /// With no pool it uses the calling worker's, or else the common one. Returns, or throws the
  /// first failure, once no task is left.
  void run(ForkJoinPool* pool);

  /// Whether the item at that position can still matter.
  [[nodiscard]] bool wants(std::size_t position) const {
    return position < horizon_.load(std::memory_order_relaxed);
  }
  /// No piece that starts at or after that position will begin.
  void stop_at(std::size_t position) noexcept;

 protected:
  Traversal(std::optional<std::size_t> size, bool has_random_access)
      : size_(size), has_random_access_(has_random_access) {}
  ~Traversal() = default;

  /// Reads at most that many more items. One task at a time calls it.
  virtual std::shared_ptr<Batch> read(std::size_t limit) = 0;
  /// Never given an empty piece.
  virtual void visit(const Piece& leaf) = 0;

 private:
  static constexpr std::size_t unknown = std::numeric_limits<std::size_t>::max();

  /// What one task has left to do.
  struct Share {
    Piece piece;
    /// What is compared with the leaf size. Without a known size it is `unknown`, halved at each
    /// split, so every batch is split to the same depth.
    std::size_t estimate = 0;
    /// It is the rest of a source with no random access, and may be of `unknown` size.
    bool unread = false;
  };
  class ShareTask;

  void run_here();
  /// Returns whether it ended without an exception.
  bool work_on(Share share) noexcept;
  std::optional<Share> split_front(Share& share);
  Share read_front(Share& rest, std::size_t limit);
  void fork(Share share);
  void fail(std::exception_ptr error) noexcept;
  void count_off() noexcept;
  [[nodiscard]] Label label_of(const Piece& piece) const;

  const std::optional<std::size_t> size_;
  const bool has_random_access_;
  std::size_t leaf_size_ = 1;
  std::size_t batch_size_ = 0;
  NameId range_name_ = NameId::none;
  NameId rest_name_ = NameId::none;
  std::atomic<std::size_t> horizon_{unknown};
  std::atomic<std::size_t> unfinished_{1};
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
  Completion done_;
};

}  // namespace poolscope::detail
