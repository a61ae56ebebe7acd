#pragma once

#include <type_traits>
#include <vector>

namespace poolscope::detail {

/// Whether several readers can each have a copy. A vector claims that whatever it holds.
template <class T>
inline constexpr bool is_copyable = std::is_copy_constructible_v<T>;
template <class T>
inline constexpr bool is_copyable<std::vector<T>> = is_copyable<T>;

}  // namespace poolscope::detail
