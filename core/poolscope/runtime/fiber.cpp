#include "poolscope/runtime/fiber.hpp"

#include <cxxabi.h>

#include <cassert>
#include <utility>

#include "poolscope/runtime/platform.hpp"

#if defined(__SANITIZE_ADDRESS__) || POOLSCOPE_HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define POOLSCOPE_ASAN(...) __VA_ARGS__
#else
#define POOLSCOPE_ASAN(...)
#endif

namespace poolscope::detail {
namespace {

/// Lends Boost a stack that the fiber owns.
struct BorrowedStack {
  std::span<std::byte> memory;

  [[nodiscard]] boost::context::stack_context allocate() const {
    boost::context::stack_context stack;
    stack.size = memory.size();
    stack.sp = memory.data() + memory.size();
    return stack;
  }
  void deallocate(boost::context::stack_context& /*stack*/) const noexcept {}
};

}  // namespace

Fiber::Fiber(std::size_t stack_size)
    : stack_(platform::map_stack(stack_size)),
      inside_(std::allocator_arg, BorrowedStack{stack_}, [this](boost::context::fiber&& outside) {
        outside_ = std::move(outside);
        serve();
        return std::move(outside_);
      }) {}

Fiber::~Fiber() {
  assert(is_idle());
  resume();
  // The last frames on the stack never return, so their red zones would outlive the mapping.
  POOLSCOPE_ASAN(__asan_unpoison_memory_region(stack_.last(smallest_stack).data(), smallest_stack));
  platform::unmap_stack(stack_);
}

void Fiber::assign(std::function<void()> body) {
  body_ = std::move(body);
  locals_ = {};
}

void Fiber::serve() {
  POOLSCOPE_ASAN(__sanitizer_finish_switch_fiber(nullptr, &outside_stack_, &outside_stack_size_));
  while (body_) {
    body_();
    body_ = nullptr;
    suspend();
  }
  POOLSCOPE_ASAN(__sanitizer_start_switch_fiber(nullptr, outside_stack_, outside_stack_size_));
}

void Fiber::resume() {
  swap_thread_state();
  POOLSCOPE_ASAN(void* saved = nullptr;
                 __sanitizer_start_switch_fiber(&saved, stack_.data(), stack_.size()));
  inside_ = std::move(inside_).resume();
  POOLSCOPE_ASAN(__sanitizer_finish_switch_fiber(saved, nullptr, nullptr));
  swap_thread_state();
}

void Fiber::suspend() {
  POOLSCOPE_ASAN(void* saved = nullptr;
                 __sanitizer_start_switch_fiber(&saved, outside_stack_, outside_stack_size_));
  outside_ = std::move(outside_).resume();
  POOLSCOPE_ASAN(__sanitizer_finish_switch_fiber(saved, &outside_stack_, &outside_stack_size_));
}

void Fiber::swap_thread_state() {
  std::swap(locals, locals_);
  std::swap(*reinterpret_cast<ExceptionState*>(abi::__cxa_get_globals()), exceptions_);
}

}  // namespace poolscope::detail
