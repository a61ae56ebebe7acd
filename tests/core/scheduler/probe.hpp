#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "poolscope/scheduler/compose/completable_future.hpp"
#include "poolscope/scheduler/flow/flow.hpp"
#include "support/tasks.hpp"

namespace poolscope::testing {

/// A subscriber that notes its signals, and checks that they come one at a time and in order.
class Probe final : public Subscriber<int> {
 public:
  using Reaction = std::function<void(Subscription&, int item)>;

  /// Returns once it has had `on_subscribe`.
  static std::shared_ptr<Probe> on(Publisher<int>& publisher, std::int64_t demand = 0,
                                   Reaction reaction = {}) {
    auto probe = std::make_shared<Probe>();
    probe->reaction_ = std::move(reaction);
    publisher.subscribe(probe);
    probe->subscription_.wait();
    if (demand > 0) probe->request(demand);
    return probe;
  }

  void request(std::int64_t count) const { subscription_.value()->request(count); }
  void cancel() const { subscription_.value()->cancel(); }

  [[nodiscard]] std::vector<int> items() const { return items_.entries(); }
  /// Done after `on_complete` or `on_error`.
  [[nodiscard]] const CompletableFuture<void>& end() const { return end_; }

 private:
  void on_subscribe(std::shared_ptr<Subscription> subscription) override {
    EXPECT_TRUE(subscription_.complete(std::move(subscription)));
  }
  void on_next(int item) override {
    EXPECT_TRUE(subscription_.is_done() && !end_.is_done());
    EXPECT_FALSE(std::exchange(in_on_next_, true));
    items_.add(item);
    if (reaction_) reaction_(*subscription_.value(), item);
    in_on_next_ = false;
  }
  void on_error(std::exception_ptr error) override { EXPECT_TRUE(end_.fail(error)); }
  void on_complete() override { EXPECT_TRUE(end_.complete()); }

  Reaction reaction_;
  CompletableFuture<std::shared_ptr<Subscription>> subscription_;
  CompletableFuture<void> end_;
  Log<int> items_;
  bool in_on_next_ = false;
};

/// 1 to `count`.
inline std::vector<int> first_numbers(int count) {
  std::vector<int> numbers(count);
  for (int i = 0; i < count; ++i) numbers[i] = i + 1;
  return numbers;
}

}  // namespace poolscope::testing
