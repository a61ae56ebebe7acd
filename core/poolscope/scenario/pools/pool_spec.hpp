#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "poolscope/runtime/vocabulary.hpp"

namespace poolscope {

class Executor;
class PoolSpec;

inline constexpr std::string_view common_pool_name = "common";

/// A scenario's pool while it runs. Destroying it waits for its tasks.
class OpenPool {
 public:
  virtual ~OpenPool() = default;

  virtual Executor& executor() = 0;
  /// Takes new settings of the kind that it was opened with.
  virtual void change(const PoolSpec& spec) = 0;
  /// Whether every thread of it is parked.
  [[nodiscard]] virtual bool is_quiet() const = 0;
};

/// The settings of a `[[pool]]`. Each kind is a subclass, listed in reader/pool_reader.cpp.
class PoolSpec {
 public:
  virtual ~PoolSpec() = default;

  /// In the calling thread's context.
  [[nodiscard]] virtual std::unique_ptr<OpenPool> open() const = 0;

  std::string name;
  /// As a scenario spells it.
  std::string_view kind;
};

}  // namespace poolscope
