#pragma once

#include <type_traits>
#include <utility>

#include "poolscope/scheduler/fork_join/slow_paths.hpp"
#include "poolscope/scheduler/fork_join/task_deque.hpp"

namespace poolscope {

/// Runs `first` here while `second` may be stolen, and returns both results, with `std::monostate`
/// for a `void` one. Both always run. If both throw, the exception is `first`'s.
///
/// On a fork/join worker it uses that worker's pool. Any other thread takes part in the common
/// pool's work for the length of the call. It is never interrupted.
template <class First, class Second>
auto join(First&& first, Second&& second)
    -> std::pair<detail::Storable<detail::ResultOf<First&>>,
                 detail::Storable<detail::ResultOf<Second&>>> {
  detail::StackTask<Second> task(std::forward<Second>(second));
  detail::TaskDeque* const deque = detail::locals.fast_deque;
  detail::TaskDeque::Ticket ticket = nullptr;
  if (deque == nullptr) [[unlikely]] {
    detail::start_join(task);
  } else if (!deque->push(&task, ticket)) [[unlikely]] {
    detail::settle_fork();
  }

  auto first_result = [&] {
    try {
      return detail::call_for_storable(first);
    } catch (...) {
      // A thief may be using the task, which is on this stack.
      detail::finish_join(task);
      task.discard();
      throw;
    }
  }();

  if (ticket != nullptr && detail::locals.fast_deque->try_pop(&task, ticket)) [[likely]] {
    return {std::move(first_result), task.call()};
  }
  detail::finish_join(task);
  return {std::move(first_result), task.collect()};
}

}  // namespace poolscope
