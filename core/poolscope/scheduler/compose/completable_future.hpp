#pragma once

#include <exception>
#include <functional>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>

#include "poolscope/scheduler/compose/step.hpp"
#include "poolscope/scheduler/compose/timeout.hpp"
#include "poolscope/scheduler/fork_join_pool.hpp"

namespace poolscope {

template <class T>
class CompletableFuture;

namespace detail {

/// Goes between a future and its stage, which users never see.
struct Stages {
  /// Takes over a reference.
  template <class T>
  static CompletableFuture<T> future(ValueStage<T>* stage) noexcept {
    return CompletableFuture<T>(stage);
  }
  template <class T>
  static ValueStage<T>& of(const CompletableFuture<T>& future) {
    return future.stage();
  }
};

/// The value of a stage that has succeeded, as a function's arguments: none for `void`.
template <class T>
auto arguments_from(Stage& stage) {
  if constexpr (std::is_void_v<T>) {
    return std::tuple();
  } else {
    return std::forward_as_tuple(static_cast<ValueStage<T>&>(stage).pass());
  }
}

}  // namespace detail

/// A result that comes later, from a function or by hand, and to which further stages attach. None
/// of them holds a thread while it waits. Copies share the result, and any thread may use any copy.
///
/// A function gets a value as `const T&`, as `T&&` if it cannot be copied, and nothing for `void`.
/// If it throws, its stage fails with that exception. A failure skips the functions of `then`,
/// `compose` and `combine`, and fails their stages with the same exception.
template <class T>
class CompletableFuture {
  using Stage = detail::Stage;
  using OnFailure = detail::OnFailure;
  using Yields = detail::Yields;

 public:
  using Value = T;

  /// Pending, until `complete`, `fail` or `cancel`.
  CompletableFuture() : stage_(new detail::ValueStage<T>(1)) {}
  CompletableFuture(const CompletableFuture& other)
      : stage_(other.stage_ ? detail::share(*other.stage_) : nullptr) {}
  CompletableFuture(CompletableFuture&&) noexcept = default;
  CompletableFuture& operator=(CompletableFuture other) noexcept {
    stage_.swap(other.stage_);
    return *this;
  }
  ~CompletableFuture() = default;

  // The first outcome is final; these return whether it was theirs. They run the inline stages that
  // were waiting, and this future's own function is skipped if it has not started.

  bool complete(detail::Storable<T> value) const { return stage().complete(std::move(value)); }
  bool complete() const
    requires std::is_void_v<T>
  {
    return complete({});
  }
  bool fail(std::exception_ptr error) const {
    if (!error) throw std::invalid_argument("a future cannot fail without an exception");
    return stage().fail(std::move(error));
  }
  /// Fails it with `Cancelled`. It interrupts nothing, and leaves earlier stages alone.
  bool cancel() const { return stage().cancel(); }

  /// Fails this future with `TimedOut`, on the context's timer thread, unless it is done in time.
  CompletableFuture or_timeout(Duration timeout) const {
    return unless_done_in(timeout, [*this] { fail(std::make_exception_ptr(TimedOut())); });
  }
  CompletableFuture complete_on_timeout(detail::Storable<T> value, Duration timeout) const {
    return unless_done_in(
        timeout, [*this, fallback = std::move(value)]() mutable { complete(std::move(fallback)); });
  }

  /// The future of `function(value)`.
  template <class Function>
  auto then(Function function, const RunOn& where = {}) const {
    return step<OnFailure::pass_it_on>(on_value(std::move(function)), where);
  }
  template <class Function>
  auto then_async(Function function) const {
    return then(std::move(function), ForkJoinPool::common());
  }

  /// For a function that returns a future: the future of that one's result.
  template <class Function>
  auto compose(Function function, const RunOn& where = {}) const {
    auto inner = on_value(std::move(function));
    using Inner = detail::ResultOf<decltype(inner)&, Stage&>;
    return relay<typename Inner::Value, OnFailure::pass_it_on>(std::move(inner), where);
  }

  /// The future of `function(value, other's value)`. It waits for both even if one fails; if both
  /// do, it has this one's exception.
  template <class Other, class Function>
  auto combine(const CompletableFuture<Other>& other, Function function,
               const RunOn& where = {}) const {
    auto body = [function = std::move(function)](Stage& left, Stage& right) mutable {
      return std::apply(function, std::tuple_cat(detail::arguments_from<T>(left),
                                                 detail::arguments_from<Other>(right)));
    };
    using Result = detail::ResultOf<decltype(body)&, Stage&, Stage&>;
    return attach<Result, OnFailure::pass_it_on, Yields::value>(std::move(body), where, stage(),
                                                                other.stage());
  }

  /// The future of `function(done)`, whatever the outcome; `done` is this future.
  template <class Function>
  auto handle(Function function, const RunOn& where = {}) const {
    return step<OnFailure::run>(
        [function = std::move(function)](Stage& source) mutable {
          return std::invoke(function, future_of(source));
        },
        where);
  }

  /// This future's value, or if it fails the result of `function(std::exception_ptr)`.
  template <class Function>
  CompletableFuture exceptionally(Function function, const RunOn& where = {}) const {
    return step<OnFailure::run>(
        [function = std::move(function)](Stage& source) mutable -> T {
          if (source.error()) return std::invoke(function, source.error());
          return static_cast<T>(static_cast<detail::ValueStage<T>&>(source).pass());
        },
        where);
  }

  /// Calls `function(done)` and then has this future's outcome. The function's exception replaces a
  /// value, but not a failure.
  template <class Function>
  CompletableFuture when_complete(Function function, const RunOn& where = {}) const {
    return relay<T, OnFailure::run>(
        [function = std::move(function)](Stage& source) mutable {
          CompletableFuture done = future_of(source);
          try {
            std::invoke(function, std::as_const(done));
          } catch (...) {
            if (!source.error()) throw;
          }
          return done;
        },
        where);
  }

  // Waiting is managed blocking, so it may throw `Rejected` on a fork/join worker. All but `join`
  // throw `Interrupted` or `Aborted`.

  /// Waits, and returns a copy of the value or throws the exception. A value that cannot be copied
  /// is moved out.
  T get() const {
    wait();
    return static_cast<T>(result());
  }
  /// Also throws `TimedOut`, which does nothing to the future.
  T get(Duration timeout) const {
    if (!wait_for(timeout)) throw TimedOut();
    return static_cast<T>(result());
  }
  T join() const {
    stage().wait_until(never, detail::Interruption::ignored);
    return static_cast<T>(result());
  }
  /// Like `get`, but the value stays where it is, for as long as a copy of this future lives.
  [[nodiscard]] const detail::Storable<T>& value() const {
    wait();
    return result();
  }
  void wait() const { stage().wait_until(never, detail::Interruption::throws); }
  /// Returns whether it is done.
  [[nodiscard]] bool wait_for(Duration timeout) const {
    return stage().wait_until(detail::deadline_after(timeout), detail::Interruption::throws);
  }

  [[nodiscard]] bool is_done() const { return stage().is_done(); }
  /// False for a later stage, which has merely failed with `Cancelled`.
  [[nodiscard]] bool is_cancelled() const { return stage().is_cancelled(); }
  /// Null while it is pending and after a success.
  [[nodiscard]] std::exception_ptr error() const { return is_done() ? stage().error() : nullptr; }

  bool operator==(const CompletableFuture&) const = default;

 private:
  friend detail::Stages;
  template <class>
  friend class CompletableFuture;

  explicit CompletableFuture(detail::ValueStage<T>* stage) noexcept : stage_(stage) {}

  static CompletableFuture future_of(Stage& source) {
    source.retain();
    return CompletableFuture(static_cast<detail::ValueStage<T>*>(&source));
  }

  [[nodiscard]] detail::ValueStage<T>& stage() const {
    if (!stage_) throw std::logic_error("this future has been moved from");
    return *stage_;
  }

  decltype(auto) result() const {
    if (stage_->error()) std::rethrow_exception(stage_->error());
    return stage_->pass();
  }

  CompletableFuture unless_done_in(Duration timeout, Runnable expire) const {
    detail::start_timeout(stage(), timeout, std::move(expire));
    return *this;
  }

  template <class Function>
  static auto on_value(Function function) {
    return [function = std::move(function)](Stage& source) mutable {
      return std::apply(function, detail::arguments_from<T>(source));
    };
  }

  template <OnFailure on_failure, class Body>
  auto step(Body body, const RunOn& where) const {
    using Result = detail::ResultOf<Body&, Stage&>;
    return attach<Result, on_failure, Yields::value>(std::move(body), where, stage());
  }

  /// A step whose body returns a future.
  template <class Result, OnFailure on_failure, class Body>
  auto relay(Body body, const RunOn& where) const {
    auto unwrapped = [body = std::move(body)](Stage& source) mutable {
      const CompletableFuture<Result> inner = body(source);
      return detail::share(inner.stage());
    };
    return attach<Result, on_failure, Yields::stage>(std::move(unwrapped), where, stage());
  }

  template <class Result, OnFailure on_failure, Yields yields, class Body, class... Sources>
  static CompletableFuture<Result> attach(Body body, const RunOn& where, Sources&... sources) {
    using Step = detail::Step<Result, sizeof...(Sources), Body, on_failure, yields>;
    auto* const step = new Step(std::move(body), where);
    step->follow({&sources...});
    return CompletableFuture<Result>(step);
  }

  detail::StageReference<detail::ValueStage<T>> stage_;
};

/// Runs the function on the executor, and gives the future of its result. Throws `Rejected`; a
/// later stage that is rejected fails with it instead.
template <class Function>
auto supply_async(Function function, Executor& executor = ForkJoinPool::common(),
                  const TaskOptions& options = {}) {
  using Result = detail::ResultOf<Function&>;
  using Step = detail::Step<Result, 0, Function, detail::OnFailure::run, detail::Yields::value>;
  auto* const step = new Step(std::move(function), {executor, options});
  CompletableFuture<Result> future = detail::Stages::future(step);
  detail::Cascade cascade;
  step->dispatch(cascade);
  cascade.run();
  return future;
}

template <class T>
CompletableFuture<T> completed_future(T value) {
  CompletableFuture<T> future;
  future.complete(std::move(value));
  return future;
}
inline CompletableFuture<void> completed_future() {
  CompletableFuture<void> future;
  future.complete();
  return future;
}

template <class T>
CompletableFuture<T> failed_future(std::exception_ptr error) {
  CompletableFuture<T> future;
  future.fail(std::move(error));
  return future;
}

}  // namespace poolscope
