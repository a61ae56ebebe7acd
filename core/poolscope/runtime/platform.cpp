#include "poolscope/runtime/platform.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <exception>
#include <system_error>
#include <thread>

#ifdef __linux__
#include <linux/membarrier.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

namespace poolscope::platform {
namespace {

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

#ifdef __linux__

bool enable_process_barrier() noexcept {
  static const bool registered =
      syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0;
  return registered;
}

void process_barrier() noexcept {
  while (syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) != 0) {
    // Going on without the fence could run a task twice.
    if (errno != ENOMEM) std::terminate();
    std::this_thread::yield();
  }
}

void prepare_thread(const std::string& name) noexcept {
  constexpr std::size_t longest_name = 15;
  pthread_setname_np(pthread_self(), name.substr(0, longest_name).c_str());
  prctl(PR_SET_TIMERSLACK, 1000UL);
}

#else

bool enable_process_barrier() noexcept { return false; }
void process_barrier() noexcept {}
void prepare_thread(const std::string&) noexcept {}

#endif

int available_cores() noexcept {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

Duration thread_cpu_time() noexcept {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + Duration(used.tv_nsec);
}

std::span<std::byte> map_stack(std::size_t size) {
  const std::size_t guard = page_size();
  void* const start = mmap(nullptr, guard + size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (start == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "no stack");
  if (mprotect(start, guard, PROT_NONE) != 0) {
    const int error = errno;
    munmap(start, guard + size);
    throw std::system_error(error, std::generic_category(), "no guard page");
  }
  return {static_cast<std::byte*>(start) + guard, size};
}

void unmap_stack(std::span<std::byte> stack) noexcept {
  munmap(stack.data() - page_size(), page_size() + stack.size());
}

}  // namespace poolscope::platform
