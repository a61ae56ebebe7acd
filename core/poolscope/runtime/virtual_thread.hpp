#pragma once

#include <boost/intrusive/list_hook.hpp>
#include <cstdint>
#include <memory>

#include "poolscope/runtime/fiber.hpp"
#include "poolscope/runtime/thread.hpp"

namespace poolscope::detail {

class VirtualMachine;

/// A fiber, with what the virtual machine knows about it.
struct VirtualThread final : Thread {
  enum class State : std::uint8_t {
    running,        // or due to carry on at the present instant
    computing,      // on a core until `due`
    awaiting_core,  // with `work_left` to do
    delayed,        // until `due`, using no processor time
    parked,         // until unparked, or `due` if it is on the agenda
    finished,
  };
  static constexpr std::size_t unscheduled = SIZE_MAX;

  VirtualThread(VirtualMachine& owner, std::string name)
      : Thread(std::move(name)), machine(owner) {}

  void unpark() override;
  void join() override;
  [[nodiscard]] bool is_parked() const override { return state == State::parked; }
  [[nodiscard]] bool has_finished() const override { return state == State::finished; }

  VirtualMachine& machine;
  std::unique_ptr<Fiber> fiber;
  State state = State::delayed;
  bool permit = false;
  std::shared_ptr<Thread> joiner;

  Instant due;
  std::size_t agenda_index = unscheduled;

  bool has_core = false;
  Instant slice_start;
  Duration work_left{};
  /// Its place among the holders of cores, or among those who wait for one.
  boost::intrusive::list_member_hook<> core_hook;
};

}  // namespace poolscope::detail
