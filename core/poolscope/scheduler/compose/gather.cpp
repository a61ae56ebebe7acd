#include "poolscope/scheduler/compose/gather.hpp"

#include <algorithm>

namespace poolscope::detail {
namespace {

class AllOf final : public ValueStage<void> {
 public:
  explicit AllOf(const Sources& sources)
      : ValueStage(static_cast<std::uint32_t>(1 + sources.size())),
        inputs_(sources.size(), Input{{this}}),
        missing_(sources.size()) {}

  void follow(const Sources& sources) noexcept {
    Cascade cascade;
    for (std::size_t i = 0; i < sources.size(); ++i) sources[i]->attach(inputs_[i], cascade);
    cascade.run();
  }

 private:
  struct Input : Link {
    std::exception_ptr error;
  };

  void on_input(Link& link, Cascade& cascade) noexcept override {
    static_cast<Input&>(link).error = link.source->error();
    if (missing_.fetch_sub(1, std::memory_order_acq_rel) > 1) return release();
    const auto failed =
        std::ranges::find_if(inputs_, [](const Input& input) { return input.error != nullptr; });
    if (failed != inputs_.end()) return settle_error(cascade, failed->error);
    settle_value(cascade, {});
  }

  std::vector<Input> inputs_;
  std::atomic<std::size_t> missing_;
};

}  // namespace

CompletableFuture<void> all_of(const Sources& sources) {
  if (sources.empty()) return completed_future();
  auto* const all = new AllOf(sources);
  all->follow(sources);
  return Stages::future(all);
}

}  // namespace poolscope::detail
