#pragma once

#include <concepts>
#include <ranges>
#include <vector>

#include "poolscope/scheduler/compose/completable_future.hpp"

namespace poolscope {
namespace detail {

using Sources = std::vector<StageReference<>>;

template <class Futures>
Sources sources_of(Futures& futures) {
  Sources sources;
  for (const auto& future : futures) sources.emplace_back(share(Stages::of(future)));
  return sources;
}

template <class... Values>
Sources sources_of_each(const CompletableFuture<Values>&... futures) {
  Sources sources;
  (sources.emplace_back(share(Stages::of(futures))), ...);
  return sources;
}

CompletableFuture<void> all_of(const Sources& sources);

template <class T>
class AnyOf final : public ValueStage<T> {
 public:
  static CompletableFuture<T> start(const Sources& sources) {
    auto* const any = new AnyOf(sources.size());
    Cascade cascade;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      sources[i]->attach_racer(any->links_[i], cascade);
    }
    cascade.run();
    return Stages::future(any);
  }

 private:
  explicit AnyOf(std::size_t inputs)
      : ValueStage<T>(static_cast<std::uint32_t>(1 + inputs)), links_(inputs, Link{this}) {}

  void on_input(Link& link, Cascade& cascade) noexcept override {
    this->settle_as(cascade, *link.source);
  }

  std::vector<Link> links_;
};

}  // namespace detail

/// Done when every future is, even if one fails early; it then has the exception of the first in
/// the given order that failed. With none it is done at once.
template <std::ranges::input_range Futures>
CompletableFuture<void> all_of(Futures&& futures) {
  return detail::all_of(detail::sources_of(futures));
}
template <class... Values>
CompletableFuture<void> all_of(const CompletableFuture<Values>&... futures) {
  return detail::all_of(detail::sources_of_each(futures...));
}

/// The first outcome among the futures, even a failure. It cancels none of them. With none it stays
/// pending.
template <std::ranges::input_range Futures>
auto any_of(Futures&& futures) {
  using Value = typename std::ranges::range_value_t<Futures>::Value;
  return detail::AnyOf<Value>::start(detail::sources_of(futures));
}
template <class T, std::same_as<T>... Rest>
CompletableFuture<T> any_of(const CompletableFuture<T>& first,
                            const CompletableFuture<Rest>&... rest) {
  return detail::AnyOf<T>::start(detail::sources_of_each(first, rest...));
}

}  // namespace poolscope
