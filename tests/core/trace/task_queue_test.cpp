#include "poolscope/trace/task_queue.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

#include "poolscope/runtime/random.hpp"

namespace poolscope::testing {
namespace {

using Model = std::deque<TaskId>;

Model contents(const TaskQueue& queue) {
  Model ids;
  for (std::size_t i = 0; i < queue.size(); ++i) ids.push_back(queue[i].id);
  return ids;
}

TEST(TaskQueue, BehavesAsAPlainDequeAndLeavesItsCopiesAlone) {
  RandomStream random(5);
  TaskQueue queue;
  Model model;
  std::vector<std::pair<TaskQueue, Model>> copies;
  for (std::uint64_t next = 1; next < 30'000; ++next) {
    const bool filling = next / 3000 % 2 == 0;
    if (model.empty() || random.below(10) < (filling ? 7 : 2)) {
      queue.push({TaskId(next)});
      model.push_back(TaskId(next));
    } else {
      const std::array places{std::size_t{0}, model.size() - 1, random.below(model.size())};
      const auto place = model.begin() + static_cast<std::ptrdiff_t>(places.at(random.below(3)));
      ASSERT_EQ(queue.take(*place)->id, *place);
      model.erase(place);
    }
    if (random.below(200) == 0) copies.emplace_back(queue, model);
  }
  EXPECT_FALSE(queue.take(TaskId(99'999)));
  for (const auto& [copy, its_model] : copies) ASSERT_EQ(contents(copy), its_model);
}

TEST(TaskQueue, StaysSortedAndLeavesItsCopiesAlone) {
  RandomStream random(6);
  std::vector<std::pair<TaskQueue, Model>> copies(1);
  for (std::uint64_t step = 1; step < 6000; ++step) {
    if (step % 400 == 0) copies.push_back(copies.back());
    auto& [queue, model] = copies.back();
    if (!model.empty() && random.below(4) == 0) {
      const TaskId taken = model[random.below(2) * random.below(model.size())];
      ASSERT_TRUE(queue.take(taken));
      std::erase(model, taken);
    } else {
      const TaskId id{random.below(20) * 10'000 + step};
      queue.insert({id}, [&](const auto& a, const auto& b) { return a.id < b.id; });
      model.insert(std::ranges::upper_bound(model, id), id);
    }
  }
  for (const auto& [copy, its_model] : copies) ASSERT_EQ(contents(copy), its_model);
}

}  // namespace
}  // namespace poolscope::testing
