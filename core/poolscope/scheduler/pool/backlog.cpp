#include "poolscope/scheduler/pool/backlog.hpp"

#include <algorithm>

namespace poolscope::detail {
namespace {

constexpr std::size_t smallest_ring = 16;
constexpr std::size_t largest_idle_ring = std::size_t{1} << 18;

}  // namespace

void Backlog::grow() { ring_.set_capacity(std::max(smallest_ring, 2 * ring_.capacity())); }

void Backlog::trim() {
  if (ring_.empty() && ring_.capacity() > largest_idle_ring) ring_.set_capacity(0);
}

Place Backlog::rank(QueuedTask&& queued, Instant due) {
  const Place place{due, order_ == QueueOrder::priority ? queued.priority : 0, ++arrivals_};
  ranked_.emplace_hint(ranked_.end(), place, std::move(queued));
  return place;
}

std::optional<QueuedTask> Backlog::remove(const Place& place) {
  const auto node = ranked_.extract(place);
  if (!node) return std::nullopt;
  return std::move(node.mapped());
}

std::vector<QueuedTask> Backlog::remove_if(const Filter& filter) {
  std::vector<QueuedTask> removed;
  for (std::size_t left = ring_.size(); left > 0; --left) {
    QueuedTask queued = std::move(ring_.front());
    ring_.pop_front();
    if (filter(queued, Instant{})) {
      removed.push_back(std::move(queued));
    } else {
      ring_.push_back(std::move(queued));
    }
  }
  if (order_ == QueueOrder::lifo) std::ranges::reverse(removed);
  for (auto next = ranked_.begin(); next != ranked_.end();) {
    const auto each = next++;
    if (filter(each->second, each->first.due)) {
      removed.push_back(std::move(ranked_.extract(each).mapped()));
    }
  }
  return removed;
}

void Backlog::set_order(QueueOrder order) {
  if (std::exchange(order_, order) == order) return;
  if (order == QueueOrder::priority) {
    for (QueuedTask& queued : ring_) push(std::move(queued));
    ring_.clear();
    return;
  }
  std::map<std::uint64_t, QueuedTask*> by_arrival;
  for (auto& [place, queued] : ranked_) by_arrival.emplace(place.arrival, &queued);
  for (const auto& [arrival, queued] : by_arrival) push(std::move(*queued));
  ranked_.clear();
}

}  // namespace poolscope::detail
