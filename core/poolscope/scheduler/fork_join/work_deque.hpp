#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "poolscope/runtime/platform.hpp"

namespace poolscope::detail {

enum class StealResult : std::uint8_t { taken, empty, lost_race };
enum class StealAmount : std::uint8_t { one, half };

/// A growable work-stealing deque whose owner needs no fence. docs/work-stealing.md has the
/// argument.
///
/// Items sit in [top, bottom), oldest first. Thieves take turns under a lock and move `top`; the
/// owner moves `bottom`, and takes the lock only when the two meet. In `shared` mode both sides use
/// fences. In `biased` mode the owner uses none and `top` stands still: a thief first ends the
/// bias, by moving `limit` and `floor` so that the owner's next push or pop leaves its fast path.
///
/// Methods are the owner's unless they say otherwise.
template <class Item, class Sync>
class WorkDeque {
  template <class T>
  using Atomic = typename Sync::template Atomic<T>;
  using Slot = Atomic<Item*>;
  static constexpr auto relaxed = std::memory_order_relaxed;
  static constexpr auto acquire = std::memory_order_acquire;
  static constexpr auto release = std::memory_order_release;

 public:
  /// Counts slots from the deque's birth, so growing does not change it.
  using Position = std::int64_t;

  explicit WorkDeque(std::size_t capacity = 64) {
    adopt(allocate(capacity), capacity, 0);
    set_bounds();
  }

  /// Where a push put its item. A pop that is given this stores a value from a register, so a run
  /// of forks does not wait on each other's loads and stores of `bottom`.
  using Ticket = Slot*;

  /// Makes the item stealable. Returns false if `settle_push` must follow.
  [[nodiscard]] bool push(Item* item, Ticket& ticket) noexcept {
    Slot* const slot = ticket = bottom_.load(relaxed);
    slot->store(item, relaxed);
    return Sync::store_then_load(bottom_, slot + 1, limit_) > slot + 1;
  }
  [[nodiscard]] bool push(Item* item) noexcept {
    Ticket unused = nullptr;
    return push(item, unused);
  }

  /// Restores the free slot that the next push needs, and fences: the pushed item is visible to
  /// any thread whose earlier announcement the caller does not see after this.
  void settle_push() noexcept {
    acknowledge();
    if (bottom_.load(relaxed) == end_) make_room();
    bottom_.store(bottom_.load(relaxed));
  }

  /// Takes the item back if it is the newest and the deque is biased. Otherwise use `remove`.
  [[nodiscard]] bool try_pop(const Item* item, Ticket slot) noexcept {
    Slot* const bottom = bottom_.load(relaxed);
    if (bottom - 1 != slot || slot->load(relaxed) != item) [[unlikely]]
      return false;
    if (Sync::store_then_load(bottom_, slot, floor_) <= slot) [[likely]]
      return true;
    bottom_.store(bottom, release);
    return false;
  }
  [[nodiscard]] bool try_pop(const Item* item) noexcept {
    return try_pop(item, bottom_.load(relaxed) - 1);
  }

  /// The newest item at or after `lowest`, or null.
  Item* pop_newest(Position lowest = 0) noexcept {
    while (next_position() > lowest && claim_newest()) {
      if (Item* const item = bottom_.load(relaxed)->load(relaxed)) return item;
      holes_.fetch_add(-1);
    }
    return nullptr;
  }

  /// The oldest item if it is at or after `lowest`, else null. Calls `on_take` under the lock.
  template <class OnTake>
  Item* pop_oldest(Position lowest, const OnTake& on_take) noexcept {
    const OwnerLock lock(*this);
    Slot* const slot = top_.load(relaxed);
    if (slot == bottom_.load(relaxed) || position_of(slot) < lowest) return nullptr;
    Item* const item = slot->load(relaxed);
    top_.store(slot + 1, release);
    on_take(item);
    return item;
  }

  /// Takes the item from wherever it is, and returns whether it was there. Given the position at
  /// which it was pushed, that takes no search. Calls `on_take` before thieves can pass its place.
  template <class OnTake>
  bool remove(const Item* item, std::optional<Position> position, const OnTake& on_take) noexcept {
    if ((bottom_.load(relaxed) - 1)->load(relaxed) == item) {
      if (!claim_newest()) return false;
      on_take();
      return true;
    }
    const OwnerLock lock(*this);
    Position low = position_of(top_.load(relaxed));
    Position high = next_position();
    if (position) {
      low = std::max(low, *position);
      high = std::min(high, *position + 1);
    }
    for (; high > low; --high) {
      Slot& slot = begin_[high - 1 - first_position_];
      if (slot.load(relaxed) != item) continue;
      slot.store(nullptr, relaxed);
      holes_.fetch_add(1);
      on_take();
      return true;
    }
    return false;
  }

  [[nodiscard]] Position next_position() const noexcept {
    return position_of(bottom_.load(relaxed));
  }

  /// Counts an operation that missed the fast path. After enough of them with no steal between,
  /// restores the bias if `allowed()`, which it calls under the lock.
  template <class Allowed>
  void consider_bias(int calm_operations, const Allowed& allowed) noexcept {
    if (++calm_ < calm_operations || mode_.load(relaxed) == Mode::biased) return;
    calm_ = 0;
    const OwnerLock lock(*this);
    if (!std::exchange(robbed_, false) && allowed()) mode_.store(Mode::biased, relaxed);
  }

  /// Ends the bias, so that thieves need not ask.
  void share() noexcept {
    calm_ = 0;
    if (mode_.load(relaxed) == Mode::shared) return;
    const OwnerLock lock(*this);
    mode_.store(Mode::shared, relaxed);
  }

  /// Any thread. Takes the oldest items and passes each to `on_take`, under the lock.
  template <class OnTake>
  StealResult steal(StealAmount amount, const OnTake& on_take) noexcept {
    if (looks_empty()) return StealResult::empty;
    if (locked_.exchange(true, acquire)) return StealResult::lost_race;
    end_bias();
    const Position wanted = amount == StealAmount::half ? (count() + 1) / 2 : 1;
    Position taken = 0;
    while (taken < wanted) {
      Slot* const slot = top_.load(relaxed);
      top_.store(slot + 1);  // pairs with the owner's store and load in `claim_newest`
      if (bottom_.load() <= slot) {
        top_.store(slot, release);
        break;
      }
      if (Item* const item = slot->load(relaxed)) {
        on_take(item);
        ++taken;
      } else {
        holes_.fetch_add(-1);
      }
    }
    robbed_ = robbed_ || taken > 0;
    locked_.store(false, release);
    return taken > 0 ? StealResult::taken : StealResult::lost_race;
  }

  /// Any thread. Sends the owner's next push and pop down their slow paths. Returns whether a
  /// `heavy_fence` is needed before `has_items` can be trusted.
  bool alert() noexcept {
    const ThiefLock lock(*this);
    return request_sharing();
  }

  /// Any thread. Unlike `looks_empty`, it is not misled by a thief in mid-steal.
  [[nodiscard]] bool has_items() noexcept {
    const ThiefLock lock(*this);
    return top_.load() < bottom_.load();
  }

  /// Any thread. A hint that costs no lock.
  [[nodiscard]] bool looks_empty() const noexcept {
    return !std::less<>()(top_.load(relaxed), bottom_.load(relaxed));
  }

  /// Any thread.
  [[nodiscard]] std::int64_t size() noexcept {
    const ThiefLock lock(*this);
    return count();
  }

 private:
  enum class Mode : std::uint8_t { biased, asked_to_share, shared };

  class ThiefLock {
   public:
    explicit ThiefLock(WorkDeque& deque) : deque_(deque) {
      for (typename Sync::Backoff backoff; deque.locked_.exchange(true, acquire);) backoff.pause();
    }
    ~ThiefLock() { deque_.locked_.store(false, release); }

   private:
    WorkDeque& deque_;
  };

  /// Keeps holes away from both ends, and the bounds true to the mode and to `top`.
  class OwnerLock {
   public:
    explicit OwnerLock(WorkDeque& deque) : deque_(deque) {
      // The holder may be a thief that is waiting for this thread's answer.
      for (typename Sync::Backoff backoff; deque.locked_.exchange(true, acquire); backoff.pause()) {
        deque.acknowledge();
      }
      deque.trim_holes();
    }
    ~OwnerLock() {
      deque_.trim_holes();
      deque_.set_bounds();
      deque_.locked_.store(false, release);
    }

   private:
    WorkDeque& deque_;
  };

  /// Moves `bottom` over the newest slot, unless a thief has that slot or there is none.
  bool claim_newest() noexcept {
    acknowledge();
    Slot* const slot = bottom_.load(relaxed) - 1;
    bottom_.store(slot);  // pairs with the thief's store and load in `steal`
    if (top_.load() <= slot) return true;
    bottom_.store(slot + 1, release);
    // Not an `OwnerLock`, which could trim away the very slot that the caller is about to read.
    for (typename Sync::Backoff backoff; locked_.exchange(true, acquire); backoff.pause()) {
      acknowledge();
    }
    const bool claimed = top_.load(relaxed) <= slot;
    if (claimed) bottom_.store(slot, release);
    locked_.store(false, release);
    return claimed;
  }

  /// Pairs with `end_bias`: the thief sees all that the owner has done, and the owner the bounds.
  void acknowledge() noexcept {
    if (mode_.load(acquire) == Mode::asked_to_share) mode_.store(Mode::shared, release);
  }

  /// Under the lock. Returns whether the owner has yet to answer.
  bool request_sharing() noexcept {
    const Mode mode = mode_.load(acquire);
    if (mode == Mode::biased) {
      limit_.store(begin_);
      floor_.store(end_);
      mode_.store(Mode::asked_to_share);
    }
    return mode != Mode::shared;
  }

  /// Under the lock.
  void end_bias() noexcept {
    if (!request_sharing()) return;
    for (const typename Sync::Patience patience; mode_.load(acquire) != Mode::shared;) {
      if (!patience.is_spent()) continue;
      Sync::heavy_fence();
      mode_.store(Mode::shared, release);
    }
  }

  void set_bounds() noexcept {
    const bool biased = mode_.load(relaxed) == Mode::biased;
    limit_.store(biased ? end_ : begin_, relaxed);
    floor_.store(biased ? top_.load(relaxed) : end_, relaxed);
  }

  void trim_holes() noexcept {
    if (holes_.load(relaxed) == 0) return;
    Slot* top = top_.load(relaxed);
    Slot* bottom = bottom_.load(relaxed);
    const Position before = bottom - top;
    while (top < bottom && top->load(relaxed) == nullptr) ++top;
    while (top < bottom && (bottom - 1)->load(relaxed) == nullptr) --bottom;
    top_.store(top, release);
    bottom_.store(bottom, release);
    holes_.fetch_add(bottom - top - before);
  }

  /// Slides the items to the start of the array, or of one twice as large.
  void make_room() noexcept {
    const OwnerLock lock(*this);
    Slot* const top = top_.load(relaxed);
    const auto used = static_cast<std::size_t>(bottom_.load(relaxed) - top);
    auto capacity = static_cast<std::size_t>(end_ - begin_);
    auto array = used > capacity / 2 ? allocate(capacity *= 2) : std::move(slots_);
    for (std::size_t i = 0; i < used; ++i) array[i + 1].store(top[i].load(relaxed), relaxed);
    first_position_ = position_of(top);
    adopt(std::move(array), capacity, used);
  }

  /// The owner may read one slot before the first, and a thief may point one past the last.
  static std::unique_ptr<Slot[]> allocate(std::size_t capacity) {
    return std::make_unique<Slot[]>(capacity + 2);
  }

  void adopt(std::unique_ptr<Slot[]> array, std::size_t capacity, std::size_t used) noexcept {
    slots_ = std::move(array);
    begin_ = &slots_[1];
    end_ = begin_ + capacity;
    top_.store(begin_, release);
    bottom_.store(begin_ + used, release);
  }

  [[nodiscard]] Position position_of(const Slot* slot) const noexcept {
    return first_position_ + (slot - begin_);
  }

  /// Under the lock.
  [[nodiscard]] Position count() const noexcept {
    return std::max<Position>(0, bottom_.load() - top_.load() - holes_.load());
  }

  alignas(platform::cache_line) Atomic<Slot*> bottom_{};
  /// A push that reaches this slot, and a pop below that one, take the slow path.
  Atomic<Slot*> limit_{};
  Atomic<Slot*> floor_{};
  // The owner writes these under the lock, and so reads them freely.
  Slot* begin_ = nullptr;
  Slot* end_ = nullptr;
  Position first_position_ = 0;
  std::unique_ptr<Slot[]> slots_;
  int calm_ = 0;

  alignas(platform::cache_line) Atomic<Slot*> top_{};
  Atomic<bool> locked_{false};
  Atomic<Mode> mode_{Mode::shared};
  /// Null slots between `top` and `bottom`, left by `remove`.
  Atomic<Position> holes_{0};
  /// Under the lock.
  bool robbed_ = false;
};

}  // namespace poolscope::detail
