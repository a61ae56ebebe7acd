#include "poolscope/poolscope.hpp"
#include "probe.hpp"

// Behaviours of java.util.concurrent.SubmissionPublisher. docs/java.md explains the ids.
namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Returns once a pool of one thread has run all that it had.
void settle(ThreadPool& single) {
  single.submit([] {}).get();
}

RUNTIME_TEST(FlowJdk, FLOW_1_ItemsFollowDemandAndCompletionWaitsBehindThem) {
  ThreadPool pool({.core = 1});
  SubmissionPublisher<int> publisher(pool);
  publisher.submit(0);
  const auto probe = Probe::on(publisher);
  for (const int item : first_numbers(5)) publisher.submit(item);
  settle(pool);
  EXPECT_THAT(probe->items(), IsEmpty());
  EXPECT_EQ(publisher.max_lag(), 5);
  EXPECT_EQ(publisher.min_demand(), -5);

  probe->request(1);
  probe->request(1);
  settle(pool);
  EXPECT_THAT(probe->items(), ElementsAre(1, 2));

  publisher.close();
  probe->request(1);
  settle(pool);
  EXPECT_THAT(probe->items(), ElementsAre(1, 2, 3));
  EXPECT_FALSE(probe->end().is_done());

  probe->request(unbounded_demand);
  probe->request(unbounded_demand);
  probe->end().get();
  EXPECT_EQ(probe->items(), first_numbers(5));
}

RUNTIME_TEST(FlowJdk, FLOW_2_SubmitBlocksOnTheSlowestSubscriber) {
  EXPECT_EQ(SubmissionPublisher<int>().capacity(), 256);
  ThreadPool pool({.core = 1});
  SubmissionPublisher<int> publisher(pool, {.capacity = 5});
  EXPECT_EQ(publisher.capacity(), 8);
  const auto slow = Probe::on(publisher);
  const auto fast = Probe::on(publisher, unbounded_demand);
  std::atomic<int> returned{0};
  const auto producer = Context::current().start_thread({}, [&] {
    for (const int item : first_numbers(20)) {
      settle(pool);  // so that the fast subscriber's buffer is never full too
      publisher.submit(item);
      ++returned;
    }
  });
  EXPECT_EVENTUALLY(fast->items().size() == 9 && producer->is_parked());
  EXPECT_EQ(returned.load(), 8);
  slow->request(2);
  EXPECT_EVENTUALLY(fast->items().size() == 11 && producer->is_parked());
  EXPECT_EQ(returned.load(), 10);
  slow->cancel();
  producer->join();
}

RUNTIME_TEST(FlowJdk, FLOW_3_OfferDropsTheNewItemAndRetriesAtMostOnce) {
  SubmissionPublisher<int> publisher(ForkJoinPool::common(), {.capacity = 2});
  const auto probe = Probe::on(publisher);
  EXPECT_EQ(publisher.offer(1), (OfferResult{.dropped = 0, .lag = 1}));
  EXPECT_EQ(publisher.offer(2), (OfferResult{.dropped = 0, .lag = 2}));
  EXPECT_EQ(publisher.offer(3).dropped, 1);
  int calls = 0;
  const auto ask_for_retry = [&](Subscriber<int>& subscriber, int item) {
    EXPECT_EQ(&subscriber, probe.get());
    EXPECT_EQ(item, 4);
    ++calls;
    return true;
  };
  EXPECT_EQ(publisher.offer(4, ask_for_retry).dropped, 1);
  EXPECT_EQ(calls, 1);
  probe->request(9);
  publisher.close();
  probe->end().get();
  EXPECT_THAT(probe->items(), ElementsAre(1, 2));
}

RUNTIME_TEST(FlowJdk, FLOW_4_BadRequestCancelAndThrowEachEndTheirSubscription) {
  ThreadPool pool({.core = 1});
  SubmissionPublisher<int> publisher(pool);
  const auto x = Probe::on(publisher);
  const auto y = Probe::on(publisher, 9, [](Subscription& subscription, int) {
    subscription.cancel();
    subscription.cancel();
    subscription.request(1);
  });
  const auto z = Probe::on(publisher, 9, [](Subscription&, int) { throw TaskError(); });
  x->request(0);
  publisher.submit(1);
  publisher.submit(2);
  publisher.close();
  settle(pool);
  EXPECT_THROW(x->end().get(), std::invalid_argument);
  EXPECT_THAT(y->items(), ElementsAre(1));
  EXPECT_FALSE(y->end().is_done());
  EXPECT_THAT(z->items(), ElementsAre(1));
  EXPECT_THROW(z->end().get(), TaskError);
  EXPECT_EQ(publisher.subscriber_count(), 0);
}

RUNTIME_TEST(FlowJdk, FLOW_5_ErrorNeedsNoDemandAndOvertakesBufferedItems) {
  SubmissionPublisher<int> publisher;
  const auto probe = Probe::on(publisher);
  publisher.submit(1);
  publisher.submit(2);
  publisher.close(std::make_exception_ptr(TaskError()));
  EXPECT_THROW(probe->end().get(), TaskError);
  EXPECT_THAT(probe->items(), IsEmpty());
  EXPECT_THROW(Probe::on(publisher)->end().get(), TaskError);
}

RUNTIME_TEST(FlowJdk, FLOW_5_ClosedPublisherRefusesItemsAndCompletesLateSubscribers) {
  SubmissionPublisher<int> publisher;
  publisher.close();
  EXPECT_THROW(publisher.submit(1), Rejected);
  EXPECT_THROW(publisher.offer(1), Rejected);
  EXPECT_NO_THROW(Probe::on(publisher)->end().get());
}

RUNTIME_TEST(FlowJdk, FLOW_5_SignalsAreSerialAndRequestingDoesNotNestThem) {
  ThreadPool pool({.core = 4});
  SubmissionPublisher<int> publisher(pool, {.capacity = 4});
  const auto probe = Probe::on(publisher, 1, [](Subscription& subscription, int) {
    subscription.request(1);
    this_thread::compute(1us);
  });
  for (const int item : first_numbers(100)) publisher.submit(item);
  publisher.close();
  probe->end().get();
  EXPECT_EQ(probe->items(), first_numbers(100));
}

}  // namespace
}  // namespace poolscope::testing
