#pragma once

#include <memory>
#include <utility>

namespace poolscope {

class Errand;

/// The task that a pool gets for an errand, which hears of it exactly once, whether or not it runs.
class Leg {
 public:
  explicit Leg(std::shared_ptr<Errand> errand) : errand_(std::move(errand)) {}
  Leg(Leg&&) noexcept = default;
  ~Leg();

  void operator()();

 private:
  std::shared_ptr<Errand> errand_;
};

}  // namespace poolscope
