#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <ranges>
#include <utility>
#include <vector>

#include "poolscope/runtime/fiber.hpp"

namespace poolscope::testing {

/// Runs a few threads one atomic operation at a time, on a model of x86: a store waits in its
/// thread's buffer, unseen by the others, until a fence or until the schedule lets it out.
class SteppedMachine {
 public:
  /// Picks one of that many ways to go on. Way 0 lets the same thread continue if it can.
  using Chooser = std::function<std::size_t(std::size_t ways, bool others_preempt)>;

  static inline SteppedMachine* current = nullptr;

  explicit SteppedMachine(std::size_t threads) : threads_(threads) {
    for (Stepped& thread : threads_) thread.fiber = std::make_unique<detail::Fiber>(256 << 10);
  }

  void run(const std::vector<std::function<void()>>& bodies, const Chooser& choose) {
    for (std::size_t i = 0; i < bodies.size(); ++i) threads_[i].fiber->assign(bodies[i]);
    for (Stepped* last = nullptr;;) {
      const bool last_can_go_on = last != nullptr && !last->fiber->is_idle() && !last->spinning;
      std::vector<Stepped*> ready;
      if (last_can_go_on) ready.push_back(last);
      std::vector<Stepped*> buffered;
      for (Stepped& thread : threads_) {
        if (!thread.fiber->is_idle() && !thread.spinning && &thread != last)
          ready.push_back(&thread);
        if (!thread.stores.empty()) buffered.push_back(&thread);
      }
      if (ready.empty()) {
        if (!release_spinners()) return;
        last = nullptr;
        continue;
      }
      const std::size_t way = choose(ready.size() + buffered.size(), last_can_go_on);
      if (way >= ready.size()) {
        commit_oldest(*buffered[way - ready.size()]);
        continue;
      }
      last = running_ = ready[way];
      current = this;
      last->fiber->resume();
      current = nullptr;
    }
  }

  void step() { running_->fiber->suspend(); }
  /// The thread waits for another, so there is no point in running it until they all do.
  void spin() { running_->spinning = true; }

  void buffer(const void* address, std::size_t value, std::function<void()> commit) {
    running_->stores.push_back({address, value, std::move(commit)});
  }
  [[nodiscard]] const std::size_t* buffered_value(const void* address) const {
    for (const Store& store : std::views::reverse(running_->stores)) {
      if (store.address == address) return &store.value;
    }
    return nullptr;
  }
  void fence() { flush(*running_); }
  void fence_all() {
    for (Stepped& thread : threads_) flush(thread);
  }

 private:
  struct Store {
    const void* address;
    std::size_t value;
    std::function<void()> commit;
  };
  struct Stepped {
    std::unique_ptr<detail::Fiber> fiber;
    std::deque<Store> stores;
    bool spinning = false;
  };

  static void commit_oldest(Stepped& thread) {
    thread.stores.front().commit();
    thread.stores.pop_front();
  }
  static void flush(Stepped& thread) {
    while (!thread.stores.empty()) commit_oldest(thread);
  }

  bool release_spinners() {
    fence_all();
    bool any = false;
    for (Stepped& thread : threads_) any |= std::exchange(thread.spinning, false);
    return any;
  }

  std::vector<Stepped> threads_;
  Stepped* running_ = nullptr;
};

/// The deque's synchronisation on a `SteppedMachine`. Without `heavy_fence_works` it is broken.
template <bool heavy_fence_works>
struct SteppedSync {
  template <class T>
  class Atomic {
   public:
    Atomic() = default;
    explicit Atomic(T value) : value_(value) {}

    [[nodiscard]] T load(std::memory_order /*order*/ = std::memory_order_seq_cst) const {
      SteppedMachine* const machine = SteppedMachine::current;
      if (machine == nullptr) return value_;
      machine->step();
      const std::size_t* const own = machine->buffered_value(this);
      return own != nullptr ? from_word(*own) : value_;
    }
    void store(T value, std::memory_order order = std::memory_order_seq_cst) {
      SteppedMachine* const machine = SteppedMachine::current;
      if (machine == nullptr || order == std::memory_order_seq_cst) {
        exchange(value);
        return;
      }
      machine->step();
      machine->buffer(this, to_word(value), [this, value] { value_ = value; });
    }
    T exchange(T value, std::memory_order /*order*/ = std::memory_order_seq_cst) {
      lock_bus();
      return std::exchange(value_, value);
    }
    void fetch_add(T amount) {
      lock_bus();
      value_ += amount;
    }

   private:
    static void lock_bus() {
      if (SteppedMachine::current == nullptr) return;
      SteppedMachine::current->step();
      SteppedMachine::current->fence();
    }
    static std::size_t to_word(T value) { return (std::size_t)value; }
    static T from_word(std::size_t word) { return (T)word; }  // NOLINT(performance-no-int-to-ptr)

    T value_{};
  };

  struct Backoff {
    void pause() { SteppedMachine::current->spin(); }
  };

  /// Gives the owner one chance to answer.
  class Patience {
   public:
    [[nodiscard]] bool is_spent() const { return std::exchange(asked_, true); }

   private:
    mutable bool asked_ = false;
  };

  static void heavy_fence() {
    SteppedMachine::current->step();
    if (heavy_fence_works) SteppedMachine::current->fence_all();
  }

  template <class T>
  static T store_then_load(Atomic<T>& target, T value, const Atomic<T>& source) {
    target.store(value, std::memory_order_release);
    return source.load(std::memory_order_relaxed);
  }
};

}  // namespace poolscope::testing
