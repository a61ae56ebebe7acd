#include "poolscope/scenario/driver/alarms.hpp"

#include <utility>

namespace poolscope {

void Alarms::start(ThreadGroup& threads) {
  thread_ = threads.start({.name = "alarms", .external = true}, [this] { serve(); });
}

Alarms::Id Alarms::set(Instant due, std::function<void()> ring) {
  const std::scoped_lock lock(mutex_);
  if (is_closed_) return {};
  const Id id{due, ++serial_};
  pending_.emplace_hint(pending_.end(), id, std::move(ring));
  if (due < next_look_) {
    next_look_ = due;
    thread_->unpark();
  }
  return id;
}

void Alarms::cancel(const Id& id) {
  if (id.serial == 0) return;
  // Outlives the lock, since destroying a function may run any code.
  Pending::node_type cancelled;
  const std::scoped_lock lock(mutex_);
  cancelled = pending_.extract(id);
  // On real threads, waiting out a deadline that is gone would put off the news of a deadlock.
  if (cancelled && pending_.empty() && !runtime_.is_virtual()) thread_->unpark();
}

void Alarms::serve() {
  std::unique_lock lock(mutex_);
  for (; !runtime_.is_aborted(); lock.lock()) {
    const Instant due = next_look_ = pending_.empty() ? never : pending_.begin()->first.due;
    if (runtime_.now() < due) {
      lock.unlock();
      runtime_.park(due);
    } else {
      const Pending::node_type alarm = pending_.extract(pending_.begin());
      lock.unlock();
      alarm.mapped()();
    }
  }
  is_closed_ = true;
  const Pending dropped = std::exchange(pending_, {});
  lock.unlock();
}

}  // namespace poolscope
