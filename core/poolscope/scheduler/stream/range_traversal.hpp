#pragma once

#include <iterator>
#include <memory>
#include <optional>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

#include "poolscope/scheduler/stream/traversal.hpp"

namespace poolscope::detail {

template <class Range>
concept Indexable = std::ranges::random_access_range<Range> && std::ranges::sized_range<Range>;

/// How a stream passes on the source's items. Those of a single-pass source are its own copies.
template <class Range>
using SourceItem =
    std::conditional_t<std::ranges::forward_range<Range>, std::ranges::range_reference_t<Range>,
                       std::ranges::range_value_t<Range>&&>;

/// A traversal of a C++ range, which calls `visitor(items, piece, traversal)` for each leaf.
template <class Range, class Visitor>
class RangeTraversal final : public Traversal {
 public:
  RangeTraversal(Range& range, const Visitor& visitor)
      : Traversal(size_of(range), Indexable<Range>),
        next_(std::ranges::begin(range)),
        end_(std::ranges::end(range)),
        visitor_(visitor) {}

 private:
  using Iterator = std::ranges::iterator_t<Range>;

  /// An item that has been reached. Where it can, it leaves the reading to the leaf's thread.
  struct Slot {
    std::conditional_t<std::ranges::forward_range<Range>, Iterator, std::iter_value_t<Iterator>>
        held;

    SourceItem<Range> item() {
      if constexpr (std::ranges::forward_range<Range>) {
        return *held;
      } else {
        return std::move(held);
      }
    }
  };
  struct Slots : Batch {
    std::vector<Slot> items;
  };

  static std::optional<std::size_t> size_of(Range& range) {
    if constexpr (std::ranges::sized_range<Range>) {
      return static_cast<std::size_t>(std::ranges::size(range));
    } else {
      return std::nullopt;
    }
  }

  std::shared_ptr<Batch> read(std::size_t limit) override {
    auto batch = std::make_shared<Slots>();
    batch->items.reserve(limit);
    for (; batch->items.size() < limit && next_ != end_; ++next_) {
      if constexpr (std::ranges::forward_range<Range>) {
        batch->items.push_back({next_});
      } else {
        batch->items.push_back({std::iter_value_t<Iterator>(*next_)});
      }
    }
    batch->size = batch->items.size();
    return batch;
  }

  void visit(const Piece& leaf) override {
    if constexpr (Indexable<Range>) {
      using Offset = std::iter_difference_t<Iterator>;
      visitor_(std::ranges::subrange(next_ + static_cast<Offset>(leaf.first),
                                     next_ + static_cast<Offset>(leaf.end())),
               leaf, *this);
    } else {
      Slots& batch = static_cast<Slots&>(*leaf.batch);
      Slot* const first = batch.items.data() + (leaf.first - batch.first);
      const auto item = [](Slot& slot) -> SourceItem<Range> { return slot.item(); };
      visitor_(std::views::transform(std::ranges::subrange(first, first + leaf.size), item), leaf,
               *this);
    }
  }

  /// With random access nothing is read, so it stays at the start.
  Iterator next_;
  std::ranges::sentinel_t<Range> end_;
  const Visitor& visitor_;
};

}  // namespace poolscope::detail
