#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "poolscope/scheduler/completion.hpp"
#include "poolscope/scheduler/compose/copyable.hpp"
#include "poolscope/scheduler/outcome.hpp"

// The graph behind `CompletableFuture`. A pending stage owns the stages that wait for it and never
// the other way round, so there are no cycles. Nothing here recurses along the graph: completing
// goes through a `Cascade`, and destroying through a list.
namespace poolscope::detail {

class Stage;

/// An edge of the graph. It is stored in its target, and holds a reference to it.
struct Link {
  Stage* target = nullptr;
  /// Set once it is done.
  Stage* source = nullptr;
  Link* next = nullptr;
};

/// The links whose sources are done, which the thread that owns it has yet to follow. They go depth
/// first, and newest first among siblings, as in Java.
class Cascade {
 public:
  /// Takes over a reference to the source.
  void add(Stage& source, Link* links) noexcept;
  void run() noexcept {
    while (top_ != nullptr) follow_top();
  }

 private:
  void follow_top() noexcept;

  Link* top_ = nullptr;
};

/// An outcome that is set once, and whatever waits for it.
class Stage {
 public:
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  void retain() noexcept { references_.fetch_add(1, std::memory_order_relaxed); }
  void release() noexcept {
    if (drop_reference()) destroy();
  }

  [[nodiscard]] bool is_done() const noexcept { return links_.load() == done_mark(); }
  [[nodiscard]] bool is_cancelled() const noexcept { return is_done() && cancelled_; }
  /// Once it is done.
  [[nodiscard]] const std::exception_ptr& error() const noexcept { return error_; }
  /// Returns whether it is done. On a fork/join worker it is managed blocking.
  bool wait_until(Instant deadline, Interruption interruption);

  /// Has the link's target told when this stage is done, which may be at once.
  void attach(Link& link, Cascade& cascade) noexcept;
  /// The same for a target that may well be done first. Such links are swept out now and then, so
  /// that a stage that stays pending does not gather them without end.
  void attach_racer(Link& link, Cascade& cascade) noexcept;

  // These return false, once it is done, if another outcome came first.
  bool fail(std::exception_ptr error) noexcept;
  bool cancel() noexcept;

 protected:
  explicit Stage(std::uint32_t references) noexcept : references_(references) {}
  virtual ~Stage() = default;

  /// The link's source is done, and stays alive until this returns. Uses up the link's reference.
  virtual void on_input(Link& /*link*/, Cascade& /*cascade*/) noexcept {}

  /// Sets the outcome with `store`, or to what that throws, unless another came first. It uses up a
  /// reference that no other thread can borrow, which a future's is not.
  template <class Store>
  bool settle(Cascade& cascade, const Store& store) noexcept {
    const bool alone = references_.load(std::memory_order_acquire) == 1;
    if (claimed_.load(std::memory_order_relaxed) || (!alone && claimed_.exchange(true))) {
      concede();
      return false;
    }
    try {
      store();
    } catch (...) {
      error_ = std::current_exception();
    }
    publish(cascade, alone);
    return true;
  }
  void settle_error(Cascade& cascade, const std::exception_ptr& error) noexcept {
    settle(cascade, [&] { error_ = error; });
  }
  /// `settle` for a caller that holds a future. It runs the dependants.
  template <class Store>
  bool settle_from_outside(const Store& store) noexcept {
    Cascade cascade;
    retain();
    const bool won = settle(cascade, store);
    cascade.run();
    return won;
  }

 private:
  friend Cascade;

  /// No link has the address of its source.
  [[nodiscard]] Link* done_mark() const noexcept {
    return reinterpret_cast<Link*>(const_cast<Stage*>(this));
  }
  bool drop_reference() noexcept {
    return references_.load(std::memory_order_acquire) == 1 ||
           references_.fetch_sub(1, std::memory_order_acq_rel) == 1;
  }
  /// Puts a run of links in front of the list. Returns false if the stage is done.
  bool push(Link& first, Link& last) noexcept;
  void sweep(Cascade& cascade) noexcept;
  void publish(Cascade& cascade, bool alone) noexcept;
  void concede() noexcept;
  void destroy() noexcept;

  /// Newest first, or `done_mark()`.
  std::atomic<Link*> links_{nullptr};
  std::atomic<std::uint32_t> references_;
  std::atomic<std::int32_t> racers_until_sweep_{0};
  std::exception_ptr error_;
  Completion waiters_;
  std::atomic<bool> claimed_{false};
  std::atomic<bool> awaited_{false};
  bool cancelled_ = false;
};

struct ReleaseStage {
  void operator()(Stage* stage) const noexcept { stage->release(); }
};
template <class Kind = Stage>
using StageReference = std::unique_ptr<Kind, ReleaseStage>;

template <class Kind>
StageReference<Kind> share(Kind& stage) noexcept {
  stage.retain();
  return StageReference<Kind>(&stage);
}

template <class T>
class ValueStage : public Stage {
 public:
  /// Readers share a value that can be copied. Any other goes to the first that takes it.
  using Passed = std::conditional_t<is_copyable<Storable<T>>, const Storable<T>&, Storable<T>&&>;

  explicit ValueStage(std::uint32_t references) noexcept : Stage(references) {}

  /// Once it has succeeded.
  Passed pass() noexcept { return static_cast<Passed>(*value_); }

  bool complete(Storable<T>&& value) noexcept {
    return settle_from_outside([&] { value_.emplace(std::move(value)); });
  }

 protected:
  void settle_value(Cascade& cascade, Storable<T>&& value) noexcept {
    settle(cascade, [&] { value_.emplace(std::move(value)); });
  }
  /// Gives this stage the outcome of one that is done and has the same type.
  void settle_as(Cascade& cascade, Stage& source) noexcept {
    if (source.error()) return settle_error(cascade, source.error());
    settle(cascade, [&] { value_.emplace(static_cast<ValueStage&>(source).pass()); });
  }

 private:
  std::optional<Storable<T>> value_;
};

}  // namespace poolscope::detail
