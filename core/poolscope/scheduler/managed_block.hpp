#pragma once

namespace poolscope {

namespace detail {
class Worker;
}

/// Tells a fork/join pool that the calling worker is about to block, for as long as it lives:
/// Java's ManagedBlocker. The worker stops counting as active, and if it was the last one that did,
/// the pool wakes or starts another. It does nothing on any other thread, or inside another such
/// scope.
class [[nodiscard]] ManagedBlock {
 public:
  /// Throws `Rejected` if the pool needs a spare that it cannot have, unless it
  /// `allows_saturation`.
  ManagedBlock();
  ManagedBlock(const ManagedBlock&) = delete;
  ManagedBlock& operator=(const ManagedBlock&) = delete;
  ~ManagedBlock();

 private:
  detail::Worker* worker_ = nullptr;
};

}  // namespace poolscope
