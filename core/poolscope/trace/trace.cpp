#include "poolscope/trace/trace.hpp"

#include <algorithm>

namespace poolscope {

void Trace::append(std::span<const Event> events, const Observer& observer) {
  while (!events.empty()) {
    const std::size_t offset = head_.event_count() % chunk_size;
    if (offset == 0) open_chunk();
    const auto fitting = events.first(std::min(events.size(), chunk_size - offset));
    std::ranges::copy(fitting, open_->events.begin() + offset);
    for (const Event& event : fitting) {
      head_.apply(event);
      observer(event, head_);
    }
    events = events.subspan(fitting.size());

    const std::scoped_lock lock(mutex_);
    if (offset == 0) {
      chunks_.push_back(open_);
      bytes_ += open_->bytes;
    }
    extent_.end = head_.event_count();
    extent_.latest = head_.time();
  }
}

void Trace::open_chunk() {
  open_ = std::make_shared<Chunk>();
  open_->bytes = sizeof(Chunk);
  // A checkpoint of w words after w events or more keeps memory, and the cost of copying the
  // state, in proportion to the events however large the state is.
  const std::size_t weight = head_.weight();
  if (head_.event_count() > 0 && head_.event_count() - last_checkpoint_ < weight) return;
  open_->checkpoint = head_;
  open_->bytes += weight * sizeof(void*);
  last_checkpoint_ = head_.event_count();
}

bool Trace::forget_oldest(EventCount place) {
  const std::scoped_lock lock(mutex_);
  if (chunks_.empty()) return false;
  const auto next = std::find_if(chunks_.begin() + 1, chunks_.end(),
                                 [](const auto& chunk) { return chunk->checkpoint.has_value(); });
  if (next == chunks_.end() || (*next)->checkpoint->event_count() > place) return false;
  extent_.begin = (*next)->checkpoint->event_count();
  extent_.start = (*next)->checkpoint->time();
  std::for_each(chunks_.begin(), next, [this](const auto& chunk) { bytes_ -= chunk->bytes; });
  chunks_.erase(chunks_.begin(), next);
  return true;
}

Trace::Extent Trace::extent() const {
  const std::scoped_lock lock(mutex_);
  return extent_;
}

std::size_t Trace::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

EventCount Trace::place_after(Instant time) const {
  const std::scoped_lock lock(mutex_);
  const auto later = std::ranges::upper_bound(
      chunks_, time, {}, [](const auto& chunk) { return chunk->events.front().time; });
  if (later == chunks_.begin()) return extent_.begin;
  const EventCount begin = extent_.begin + (later - 1 - chunks_.begin()) * chunk_size;
  const auto events =
      std::span((*(later - 1))->events).first(std::min(chunk_size, extent_.end - begin));
  return begin + (std::ranges::upper_bound(events, time, {}, &Event::time) - events.begin());
}

Trace::Stretch Trace::stretch_at(EventCount index) const {
  const std::scoped_lock lock(mutex_);
  if (chunks_.empty()) return {};
  const std::size_t number =
      (std::clamp(index, extent_.begin, extent_.end - 1) - extent_.begin) / chunk_size;
  const EventCount begin = extent_.begin + number * chunk_size;
  return {chunks_[number], begin, std::min(begin + chunk_size, extent_.end)};
}

std::optional<Event> Trace::event(EventCount index) const {
  const Stretch stretch = stretch_at(index);
  if (index < stretch.begin || index >= stretch.end) return std::nullopt;
  return stretch.chunk->events[index - stretch.begin];
}

void Trace::seek(TraceState& state, EventCount place) const {
  // Holding the chunks keeps them whole even if they are forgotten meanwhile.
  std::deque<std::shared_ptr<const Chunk>> chunks;
  {
    const std::scoped_lock lock(mutex_);
    if (chunks_.empty()) return;
    place = std::clamp(place, extent_.begin, extent_.end);
    std::size_t number = (std::min(place, extent_.end - 1) - extent_.begin) / chunk_size;
    do {
      chunks.push_front(chunks_[number--]);
    } while (!chunks.front()->checkpoint);
  }
  const TraceState& checkpoint = *chunks.front()->checkpoint;
  const EventCount begin = checkpoint.event_count();
  if (state.event_count() < begin || state.event_count() > place) state = checkpoint;
  while (state.event_count() < place) {
    const EventCount offset = state.event_count() - begin;
    state.apply(chunks[offset / chunk_size]->events[offset % chunk_size]);
  }
}

}  // namespace poolscope
