#include "poolscope/scheduler/mailbox.hpp"

#include <utility>

#include "poolscope/scheduler/pool/running.hpp"

namespace poolscope {

/// The mailbox's task in its host. The mailbox hears of it exactly once, whether or not it runs.
class Mailbox::Turn {
 public:
  explicit Turn(Mailbox& mailbox) : mailbox_(&mailbox) {}
  Turn(Turn&& other) noexcept : mailbox_(std::exchange(other.mailbox_, nullptr)) {}
  ~Turn() {
    if (mailbox_ != nullptr) mailbox_->lose_turn();
  }

  void operator()() { std::exchange(mailbox_, nullptr)->take_turn(); }

 private:
  Mailbox* mailbox_;
};

Mailbox::Mailbox(Executor& host, const std::string& name)
    : BorrowingExecutor(PoolKind::mailbox, name),
      host_(host),
      label_{context_.intern(lifecycle_.name())} {
  context_.record(event::MailboxPlaced{lifecycle_.id(), host.trace_id()});
}

std::int64_t Mailbox::queued_tasks() const {
  const Lock lock(mutex_);
  return std::ssize(letters_);
}

void Mailbox::accept(Runnable&& task, const TaskOptions& options) {
  {
    const Lock lock(mutex_);
    check_running(options.label);
    const TaskId id = detail::identify(context_, task);
    letters_.push_back({std::move(task), id});
    context_.record(event::Submitted{id, options.label, lifecycle_.id()});
    if (std::exchange(has_turn_, true)) return;
    begin_work();
  }
  host_.execute(Turn(*this), {label_});
}

std::vector<Runnable> Mailbox::withdraw() {
  std::vector<Runnable> tasks;
  for (Letter& letter : letters_) {
    context_.record(event::Dropped{letter.id, lifecycle_.id()});
    tasks.push_back(std::move(letter.task));
  }
  letters_.clear();
  return tasks;
}

void Mailbox::take_turn() {
  Lock lock(mutex_);
  if (came_straight_back()) return;
  while (!letters_.empty()) {
    run_next(lock);
    if (!letters_.empty() && pass_on(lock)) {
      end_work();
      return;
    }
  }
  has_turn_ = false;
  end_work();
}

void Mailbox::run_next(Lock& lock) {
  Letter letter = std::move(letters_.front());
  letters_.pop_front();
  context_.record(event::Dequeued{letter.id, lifecycle_.id()});
  borrow_thread();
  lock.unlock();
  if (const auto error = detail::run_task(context_, letter.task, letter.id)) {
    context_.report_uncaught(error);
  }
  lock.lock();
  return_thread();
}

/// Returns whether the host has taken the next turn, which then counts as open work of its own.
bool Mailbox::pass_on(Lock& lock) {
  bool bounced = false;
  asker_ = &Thread::current();
  bounced_ = &bounced;
  begin_work();
  lock.unlock();
  try {
    host_.execute(Turn(*this), {label_});
  } catch (...) {  // NOLINT(bugprone-empty-catch): the turn was destroyed, which has set `bounced`
  }
  lock.lock();
  if (asker_ == &Thread::current()) asker_ = nullptr;
  if (bounced) end_work();
  return !bounced;
}

bool Mailbox::came_straight_back() {
  if (std::exchange(asker_, nullptr) != &Thread::current()) return false;
  *bounced_ = true;
  return true;
}

void Mailbox::lose_turn() {
  Lock lock(mutex_);
  if (came_straight_back()) return;
  std::vector<Runnable> stranded = withdraw();
  has_turn_ = false;
  lock.unlock();
  for (Runnable& task : stranded) task.cancel();
  lock.lock();
  end_work();
}

}  // namespace poolscope
