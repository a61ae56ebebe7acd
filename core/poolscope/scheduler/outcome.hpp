#pragma once

#include <exception>
#include <functional>
#include <type_traits>
#include <utility>
#include <variant>

namespace poolscope::detail {

/// Results cross threads, so they are returned by value.
template <class Function, class... Arguments>
using ResultOf = std::remove_cvref_t<std::invoke_result_t<Function, Arguments...>>;

/// A type that can be stored, standing in for `void`.
template <class T>
using Storable = std::conditional_t<std::is_void_v<T>, std::monostate, T>;

template <class Function>
Storable<ResultOf<Function&>> call_for_storable(Function& function) {
  if constexpr (std::is_void_v<ResultOf<Function&>>) {
    std::invoke(function);
    return {};
  } else {
    return std::invoke(function);
  }
}

/// Nothing yet, a value or an exception.
template <class T>
class Outcome {
 public:
  /// Returns whether the function returned.
  template <class Function>
  bool capture(Function& function) noexcept {
    try {
      set_value(call_for_storable(function));
      return true;
    } catch (...) {
      set_error(std::current_exception());
      return false;
    }
  }

  void set_value(Storable<T>&& value) { content_.template emplace<value_index>(std::move(value)); }
  void set_error(std::exception_ptr error) noexcept {
    content_.template emplace<error_index>(std::move(error));
  }

  [[nodiscard]] std::exception_ptr error() const noexcept {
    const auto* const stored = std::get_if<error_index>(&content_);
    return stored != nullptr ? *stored : nullptr;
  }
  /// The value, or else throws the exception.
  Storable<T>& value() {
    if (content_.index() == error_index) std::rethrow_exception(error());
    return std::get<value_index>(content_);
  }
  T take() { return static_cast<T>(std::move(value())); }

 private:
  static constexpr std::size_t value_index = 1;
  static constexpr std::size_t error_index = 2;
  std::variant<std::monostate, Storable<T>, std::exception_ptr> content_;
};

}  // namespace poolscope::detail
