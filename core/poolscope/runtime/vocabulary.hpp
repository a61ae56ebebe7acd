#pragma once

#include <cstdint>

// The ids and settings that the scheduler, its events and everything downstream share.
namespace poolscope {

enum class ThreadId : std::uint32_t { none };
enum class TaskId : std::uint64_t { none };
enum class PoolId : std::uint32_t { none };
enum class NameId : std::uint32_t { none };
enum class JobId : std::uint32_t {};

/// What a task is called in a trace. The name's `NameForm` says how the numbers are shown.
struct Label {
  NameId name = NameId::none;
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

enum class PoolKind : std::uint8_t { fork_join };
enum class PoolPhase : std::uint8_t { running, shutting_down, stopping, terminated };

/// Which end of its own deque a worker takes from. `fifo` is Java's async mode.
enum class DequeOrder : std::uint8_t { lifo, fifo };
/// What a thief takes. `newest` exists to show why nobody does it, on the virtual clock only.
enum class StealPolicy : std::uint8_t { oldest, half, newest, off };
/// Where a thief starts looking.
enum class VictimPolicy : std::uint8_t { random, round_robin };

struct StealingRules {
  DequeOrder order = DequeOrder::lifo;
  StealPolicy steal = StealPolicy::oldest;
  VictimPolicy victim = VictimPolicy::random;

  bool operator==(const StealingRules&) const = default;
};

enum class TaskEnding : std::uint8_t { returned, threw, cancelled };
enum class WaitReason : std::uint8_t { sleep, join, future, latch, termination };
enum class RequestOutcome : std::uint8_t { completed, rejected, failed, cancelled };

}  // namespace poolscope
