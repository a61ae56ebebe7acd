#pragma once

#include <boost/context/fiber.hpp>
#include <cstddef>
#include <functional>
#include <span>

#include "poolscope/runtime/thread.hpp"

namespace poolscope::detail {

/// A stack that runs one body after another. It carries the state that would be per-thread on a
/// real thread: the library's locals and the C++ runtime's exceptions in flight.
class Fiber {
 public:
  static constexpr std::size_t smallest_stack = 16384;

  explicit Fiber(std::size_t stack_size);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  /// The fiber must be idle: unwinding a suspended body by force is not safe.
  ~Fiber();

  /// Gives an idle fiber a body, which the next `resume` starts. The body must not throw.
  void assign(std::function<void()> body);
  [[nodiscard]] bool is_idle() const { return !body_; }

  /// Runs the body until it suspends or ends. From outside the fiber.
  void resume();
  /// Returns from `resume`. From inside the fiber.
  void suspend();

 private:
  /// The layout of the Itanium ABI's `__cxa_eh_globals`.
  struct ExceptionState {
    void* caught = nullptr;
    unsigned int uncaught = 0;
  };

  void serve();
  void swap_thread_state();

  std::span<std::byte> stack_;
  std::function<void()> body_;
  boost::context::fiber inside_;
  boost::context::fiber outside_;
  ThreadLocals locals_;
  ExceptionState exceptions_;
  const void* outside_stack_ = nullptr;
  std::size_t outside_stack_size_ = 0;
};

}  // namespace poolscope::detail
