#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

#include "poolscope/scheduler/stream/leaf_results.hpp"
#include "poolscope/scheduler/stream/range_traversal.hpp"
#include "poolscope/scheduler/stream/steps.hpp"

namespace poolscope {

/// A range and the steps to apply to its items, made by `parallel`. Nothing runs until one of the
/// methods from `for_each` on is called. Those return only when no task of the stream is left, are
/// never interrupted, and throw the first exception of any item, after which no new leaf starts.
///
/// Functions are called as `const`, from several threads at once.
template <std::ranges::view View, class Steps = detail::NoSteps<detail::SourceItem<View>>>
class [[nodiscard]] ParallelStream {
  using Item = typename Steps::Output;
  static constexpr bool has_steps =
      !std::is_same_v<Steps, detail::NoSteps<detail::SourceItem<View>>>;

 public:
  using Value = std::conditional_t<std::is_same_v<Item, detail::SourceItem<View>>,
                                   std::ranges::range_value_t<View>, std::remove_cvref_t<Item>>;

  ParallelStream(View view, ForkJoinPool* pool, Steps steps = {})
      : view_(std::move(view)), pool_(pool), steps_(std::move(steps)) {}

  template <class Function>
  auto map(Function function) && {
    return followed_by<detail::MapStep>(std::move(function));
  }
  template <class Function>
  auto map(Function function) const& {
    return ParallelStream(*this).map(std::move(function));
  }

  template <class Predicate>
  auto filter(Predicate predicate) && {
    return followed_by<detail::FilterStep>(std::move(predicate));
  }
  template <class Predicate>
  auto filter(Predicate predicate) const& {
    return ParallelStream(*this).filter(std::move(predicate));
  }

  /// In no particular order.
  template <class Action>
  void for_each(const Action& action) {
    traverse([&](auto items, const detail::Piece&, detail::Traversal&) {
      push_all(items, [&](Item&& item) { std::invoke(action, std::forward<Item>(item)); });
    });
  }

  /// Calls the action once for each leaf, with a random-access range of its items.
  template <class Action>
  void for_each_chunk(const Action& action) {
    traverse([&](auto items, const detail::Piece&, detail::Traversal&) {
      if constexpr (has_steps) {
        std::vector<Value> values = gather<Value>(items);
        if (!values.empty()) std::invoke(action, values);
      } else {
        std::invoke(action, items);
      }
    });
  }

  /// The steps run in parallel; the action gets one item at a time, in the order of the source.
  template <class Action>
  void for_each_ordered(Action&& action) {
    using Held = std::conditional_t<std::is_lvalue_reference_v<Item>,
                                    std::reference_wrapper<std::remove_reference_t<Item>>,
                                    std::remove_cvref_t<Item>>;
    detail::LeafResults<std::vector<Held>> results;
    traverse([&](auto items, const detail::Piece& leaf, detail::Traversal&) {
      results.add(leaf, gather<Held>(items));
      results.drain([&](std::vector<Held>&& ready) {
        for (auto&& held : ready) std::invoke(action, static_cast<Item>(std::move(held)));
      });
    });
  }

  /// The first item in the order of the source. It gives up on later ones once it has a candidate,
  /// so the source may be endless.
  [[nodiscard]] std::optional<Value> find_first() {
    std::mutex mutex;
    std::optional<Value> first;
    traverse([&](auto items, const detail::Piece& leaf, detail::Traversal& traversal) {
      std::size_t position = leaf.first;
      for (auto next = items.begin(); next != items.end() && traversal.wants(position); ++next) {
        steps_.push(*next, [&](Item&& item) {
          const std::scoped_lock lock(mutex);
          if (!traversal.wants(position)) return;
          first.emplace(std::forward<Item>(item));
          traversal.stop_at(position);
        });
        ++position;
      }
    });
    return first;
  }

  /// Each leaf accumulates into a copy of `identity`, and the leaves' results are combined in the
  /// order of the source. So `combine` must be associative, but need not be commutative.
  template <class Result, class Accumulate, class Combine>
  [[nodiscard]] Result reduce(Result identity, const Accumulate& accumulate,
                              const Combine& combine) {
    detail::LeafResults<Result> results;
    traverse([&](auto items, const detail::Piece& leaf, detail::Traversal&) {
      Result result = identity;
      push_all(items, [&](Item&& item) {
        result = std::invoke(accumulate, std::move(result), std::forward<Item>(item));
      });
      results.add(leaf, std::move(result));
    });
    results.drain([&](Result&& next) {
      identity = std::invoke(combine, std::move(identity), std::move(next));
    });
    return identity;
  }
  template <class Result, class Operation>
  [[nodiscard]] Result reduce(Result identity, const Operation& operation) {
    return reduce(std::move(identity), operation, operation);
  }

  [[nodiscard]] std::size_t count() {
    return reduce(std::size_t{0}, [](std::size_t sum, Item&&) { return sum + 1; }, std::plus());
  }

  /// Inserts the items at the end of a new container, in the order of the source.
  template <class Container = std::vector<Value>>
  [[nodiscard]] Container collect() {
    // Neighbours in a vector of bool share a word, so threads cannot write them apart.
    if constexpr (std::is_same_v<Container, std::vector<Value>> && std::is_trivial_v<Value> &&
                  std::is_move_assignable_v<Value> && !std::is_same_v<Value, bool> &&
                  Steps::keeps_every_item && std::ranges::sized_range<View>) {
      return collect_in_place();
    } else {
      return collect_and_join<Container>();
    }
  }

 private:
  template <template <class, class> class Step, class Function>
  auto followed_by(Function function) {
    return ParallelStream<View, Step<Steps, Function>>(std::move(view_), pool_,
                                                       {std::move(steps_), std::move(function)});
  }

  template <class Visitor>
  void traverse(const Visitor& visitor) {
    detail::RangeTraversal<View, Visitor>(view_, visitor).run(pool_);
  }

  template <class Items, class Sink>
  void push_all(Items& items, const Sink& sink) const {
    for (auto&& item : items) steps_.push(std::forward<decltype(item)>(item), sink);
  }

  template <class Held, class Items>
  std::vector<Held> gather(Items& items) const {
    std::vector<Held> held;
    if constexpr (Steps::keeps_every_item) held.reserve(static_cast<std::size_t>(items.size()));
    push_all(items, [&](Item&& item) { held.emplace_back(std::forward<Item>(item)); });
    return held;
  }

  std::vector<Value> collect_in_place() {
    std::vector<Value> values(static_cast<std::size_t>(std::ranges::size(view_)));
    traverse([&](auto items, const detail::Piece& leaf, detail::Traversal&) {
      Value* next = values.data() + leaf.first;
      push_all(items, [&](Item&& item) { *next++ = std::forward<Item>(item); });
    });
    return values;
  }

  template <class Container>
  Container collect_and_join() {
    detail::LeafResults<std::vector<Value>> results;
    std::atomic<std::size_t> total{0};
    traverse([&](auto items, const detail::Piece& leaf, detail::Traversal&) {
      std::vector<Value> values = gather<Value>(items);
      total += values.size();
      results.add(leaf, std::move(values));
    });
    Container container;
    if constexpr (requires { container.reserve(total.load()); }) container.reserve(total.load());
    results.drain([&](std::vector<Value> values) {
      const auto first = std::make_move_iterator(values.begin());
      const auto last = std::make_move_iterator(values.end());
      if constexpr (requires { container.insert(container.end(), first, last); }) {
        container.insert(container.end(), first, last);
      } else {
        container.insert(first, last);
      }
    });
    return container;
  }

  View view_;
  ForkJoinPool* pool_;
  Steps steps_;
};

/// A stream that runs in the calling worker's fork/join pool. Any other thread uses the common
/// pool, and works alongside it. A range that is passed as an rvalue is moved into the stream.
template <std::ranges::viewable_range Range>
  requires std::ranges::input_range<Range>
ParallelStream<std::views::all_t<Range>> parallel(Range&& range) {
  return {std::views::all(std::forward<Range>(range)), nullptr};
}

/// A stream that runs in that pool, as if by `ForkJoinPool::invoke`.
template <std::ranges::viewable_range Range>
  requires std::ranges::input_range<Range>
ParallelStream<std::views::all_t<Range>> parallel(Range&& range, ForkJoinPool& pool) {
  return {std::views::all(std::forward<Range>(range)), &pool};
}

}  // namespace poolscope
