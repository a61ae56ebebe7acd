#include "poolscope/scheduler/stream/traversal.hpp"

#include <algorithm>
#include <cstdint>

#include "poolscope/scheduler/fork_join/crew.hpp"
#include "poolscope/scheduler/fork_join/slow_paths.hpp"
#include "poolscope/scheduler/fork_join_pool.hpp"
#include "poolscope/scheduler/this_thread.hpp"

namespace poolscope::detail {
namespace {

// Java's figures, so that a stream makes the same leaves here as there.
constexpr std::size_t leaves_per_worker = 4;
constexpr std::size_t batch_growth = 1024;
constexpr std::size_t largest_batch = std::size_t{1} << 25;

std::uint32_t label_number(std::size_t position) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(position, UINT32_MAX));
}

}  // namespace

class Traversal::ShareTask final : public Task {
 public:
  ShareTask(Traversal& traversal, Share share) : traversal_(traversal), share_(std::move(share)) {}

  TaskEnding run() noexcept override {
    return traversal_.work_on(std::move(share_)) ? TaskEnding::returned : TaskEnding::threw;
  }
  void cancel() noexcept override { traversal_.fail(std::make_exception_ptr(Cancelled())); }
  void finish() noexcept override {
    Traversal& traversal = traversal_;
    delete this;
    traversal.count_off();
  }

 private:
  Traversal& traversal_;
  Share share_;
};

void Traversal::run(ForkJoinPool* pool) {
  if (size_ == 0) return;
  if (pool != nullptr) {
    pool->invoke([this] { run_here(); });
  } else {
    run_here();
  }
  if (error_) std::rethrow_exception(error_);
}

void Traversal::run_here() {
  range_name_ = Context::current().intern("items", NameForm::range);
  rest_name_ = Context::current().intern("rest from", NameForm::numbered);
  const bool visiting = begin_visit();
  Worker& worker = *locals.worker;
  const std::size_t size = size_.value_or(unknown);
  leaf_size_ = std::max<std::size_t>(1, size / (leaves_per_worker * worker.crew().parallelism()));
  {
    const Share whole{.piece = {.size = size}, .estimate = size, .unread = !has_random_access_};
    const NamedPart part(label_of(whole.piece));
    work_on(whole);
    count_off();
    worker.await({done_});
  }
  if (visiting) end_visit();
}

bool Traversal::work_on(Share share) noexcept {
  try {
    // Keeping each side in turn stops a reader from running far ahead of the work on its batches.
    bool keep_front = false;
    bool was_split = false;
    while (wants(share.piece.first) && share.estimate > leaf_size_) {
      std::optional<Share> other = split_front(share);
      if (!other) break;
      if (std::exchange(keep_front, !keep_front)) std::swap(share, *other);
      fork(std::move(*other));
      was_split = true;
    }
    if (!wants(share.piece.first) || share.piece.size == 0) return true;

    std::optional<NamedPart> part;
    if (was_split) part.emplace(label_of(share.piece));
    const Piece leaf = share.unread ? read_front(share, share.piece.size).piece : share.piece;
    if (leaf.size > 0) visit(leaf);
    return true;
  } catch (...) {
    fail(std::current_exception());
    return false;
  }
}

std::optional<Traversal::Share> Traversal::split_front(Share& share) {
  if (share.piece.size < 2) return std::nullopt;
  if (share.unread) {
    batch_size_ = std::min(batch_size_ + batch_growth, largest_batch);
    return read_front(share, std::min(batch_size_, share.piece.size));
  }
  Share front = share;
  front.piece.size /= 2;
  share.piece.first = front.piece.end();
  share.piece.size -= front.piece.size;
  front.estimate = size_ ? front.piece.size : share.estimate / 2;
  share.estimate = size_ ? share.piece.size : share.estimate / 2;
  return front;
}

Traversal::Share Traversal::read_front(Share& rest, std::size_t limit) {
  std::shared_ptr<Batch> batch = read(limit);
  batch->first = rest.piece.first;
  const std::size_t size = batch->size;
  Share front{{rest.piece.first, size, std::move(batch)}, size_ ? size : unknown / 2};
  rest.piece.first += size;
  if (size < limit) {
    rest.piece.size = 0;
  } else if (size_) {
    rest.piece.size -= size;
  }
  rest.estimate = rest.piece.size;
  return front;
}

void Traversal::fork(Share share) {
  if (share.piece.size == 0) return;
  const Label label = label_of(share.piece);
  auto* const task = new ShareTask(*this, std::move(share));
  unfinished_.fetch_add(1, std::memory_order_relaxed);
  locals.worker->fork(*task, label);
}

void Traversal::stop_at(std::size_t position) noexcept {
  std::size_t horizon = horizon_.load();
  while (position < horizon && !horizon_.compare_exchange_weak(horizon, position)) {
  }
}

void Traversal::fail(std::exception_ptr error) noexcept {
  if (!failed_.exchange(true)) error_ = std::move(error);
  stop_at(0);
}

void Traversal::count_off() noexcept {
  if (unfinished_.fetch_sub(1, std::memory_order_acq_rel) == 1) done_.complete();
}

Label Traversal::label_of(const Piece& piece) const {
  if (piece.size == unknown) return {rest_name_, label_number(piece.first)};
  return {range_name_, label_number(piece.first), label_number(piece.end() - 1)};
}

}  // namespace poolscope::detail
