#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

namespace poolscope::detail {

/// A list that only grows, so that any thread can read it with no lock while one adds to it.
template <class Member>
class Roster {
 public:
  [[nodiscard]] std::span<Member* const> all() const {
    // The count comes first: every later array has at least that many members.
    const std::size_t count = count_.load();
    return {array_.load(std::memory_order_acquire), count};
  }

  /// One thread at a time.
  Member& add(std::unique_ptr<Member> member) {
    const std::size_t count = members_.size();
    if (arrays_.empty() || count == arrays_.back().size()) {
      std::vector<Member*> larger(std::max<std::size_t>(8, 2 * count));
      std::ranges::copy(all(), larger.begin());
      array_.store(arrays_.emplace_back(std::move(larger)).data(), std::memory_order_release);
    }
    arrays_.back()[count] = members_.emplace_back(std::move(member)).get();
    count_.store(count + 1);
    return *members_.back();
  }

 private:
  std::atomic<Member**> array_{nullptr};
  std::atomic<std::size_t> count_{0};
  std::vector<std::unique_ptr<Member>> members_;
  /// Outgrown arrays stay, for readers that still hold them.
  std::vector<std::vector<Member*>> arrays_;
};

}  // namespace poolscope::detail
