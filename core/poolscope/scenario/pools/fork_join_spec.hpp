#pragma once

#include "poolscope/scenario/pools/pool_spec.hpp"

namespace poolscope {

class Value;
struct Reading;

class ForkJoinSpec final : public PoolSpec {
 public:
  static std::unique_ptr<PoolSpec> read(const Value& table, const Reading& reading);

  [[nodiscard]] std::unique_ptr<OpenPool> open() const override;

  int threads = 1;
  StealingRules rules;
};

}  // namespace poolscope
