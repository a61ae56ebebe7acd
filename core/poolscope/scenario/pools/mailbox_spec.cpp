#include <atomic>

#include "poolscope/scenario/pools/kinds.hpp"
#include "poolscope/scenario/pools/open_pool.hpp"
#include "poolscope/scenario/reader/reading.hpp"
#include "poolscope/scheduler/mailbox.hpp"

namespace poolscope {
namespace {

/// Stands for a mailbox's host, which may be opened after it and replaced during a run.
class Relay final : public Executor {
 public:
  void point_at(OpenPool& host) { host_.store(&host); }
  [[nodiscard]] OpenPool& host() const { return *host_.load(); }

  void shutdown() override { host().shutdown(); }
  std::vector<Runnable> shutdown_now() override { return host().executor().shutdown_now(); }
  bool await_termination(Duration timeout) override {
    return host().executor().await_termination(timeout);
  }
  [[nodiscard]] PoolPhase phase() const override { return host().executor().phase(); }

 private:
  void accept(Runnable&& task, const TaskOptions& options) override {
    host().executor().execute(std::move(task), options);
  }

  std::atomic<OpenPool*> host_{nullptr};
};

class OpenMailbox final : public OpenPool {
 public:
  explicit OpenMailbox(const std::string& name) : mailbox_(relay_, name) {}

  Executor& executor() override { return mailbox_; }

  void place_on(OpenPool& host) override {
    relay_.point_at(host);
    Context::current().record(
        event::MailboxPlaced{mailbox_.trace_id(), host.executor().trace_id()});
  }

  [[nodiscard]] bool may_borrow_caller() const override {
    return relay_.host().may_borrow_caller();
  }

 private:
  Relay relay_;
  Mailbox mailbox_;
};

class MailboxSpec final : public PoolSpec {
 public:
  explicit MailboxSpec(std::size_t position) : host_(position) {}

  [[nodiscard]] std::unique_ptr<OpenPool> open() const override {
    return std::make_unique<OpenMailbox>(name);
  }
  [[nodiscard]] std::optional<std::size_t> host() const override { return host_; }

 private:
  std::size_t host_;
};

}  // namespace

std::unique_ptr<PoolSpec> read_mailbox_pool(const Fields& fields, const Reading& reading) {
  return std::make_unique<MailboxSpec>(reading.pools.position(fields.get("on")));
}

}  // namespace poolscope
