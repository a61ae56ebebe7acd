#pragma once

#include <functional>
#include <utility>

#include "poolscope/scheduler/outcome.hpp"

// What a stream does to each item. `push` hands the sink at most one `Output`, and the steps nest
// as types, so a leaf compiles to one plain loop.
namespace poolscope::detail {

template <class Item>
struct NoSteps {
  using Output = Item;
  static constexpr bool keeps_every_item = true;

  template <class Sink>
  void push(Item&& item, const Sink& sink) const {
    sink(std::forward<Item>(item));
  }
};

template <class Before, class Function>
struct MapStep {
  using Output = ResultOf<const Function&, typename Before::Output>;
  static_assert(!std::is_void_v<Output>, "map needs a function that returns a value");
  static constexpr bool keeps_every_item = Before::keeps_every_item;

  template <class Item, class Sink>
  void push(Item&& item, const Sink& sink) const {
    before.push(std::forward<Item>(item), [&](typename Before::Output&& input) {
      sink(Output(std::invoke(function, std::forward<typename Before::Output>(input))));
    });
  }

  Before before;
  Function function;
};

template <class Before, class Predicate>
struct FilterStep {
  using Output = typename Before::Output;
  static constexpr bool keeps_every_item = false;

  template <class Item, class Sink>
  void push(Item&& item, const Sink& sink) const {
    before.push(std::forward<Item>(item), [&](Output&& input) {
      if (std::invoke(predicate, std::as_const(input))) sink(std::forward<Output>(input));
    });
  }

  Before before;
  Predicate predicate;
};

}  // namespace poolscope::detail
