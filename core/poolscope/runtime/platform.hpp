#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "poolscope/runtime/time.hpp"

#if defined(__has_feature)
#define POOLSCOPE_HAS_FEATURE(feature) __has_feature(feature)
#else
#define POOLSCOPE_HAS_FEATURE(feature) 0
#endif

// Everything that depends on the operating system or the processor.
namespace poolscope::platform {

inline constexpr std::size_t cache_line = 64;

#if defined(__SANITIZE_THREAD__) || POOLSCOPE_HAS_FEATURE(thread_sanitizer)
inline constexpr bool thread_sanitizer = true;
#else
inline constexpr bool thread_sanitizer = false;
#endif

#if defined(__SANITIZE_ADDRESS__) || POOLSCOPE_HAS_FEATURE(address_sanitizer)
inline constexpr bool address_sanitizer = true;
#else
inline constexpr bool address_sanitizer = false;
#endif

/// Tells the processor that the caller is spinning.
inline void relax_cpu() noexcept {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

/// Readies `process_barrier`, and says whether this system has it.
bool enable_process_barrier() noexcept;
/// Makes every running thread of the process execute a full memory fence.
void process_barrier() noexcept;

/// The processors that this process may run on.
int available_cores() noexcept;
Duration thread_cpu_time() noexcept;
/// Names the calling thread for debuggers, and asks for punctual timed waits.
void prepare_thread(const std::string& name) noexcept;

/// A lazily committed stack above a guard page. Throws `std::system_error`.
std::span<std::byte> map_stack(std::size_t size);
void unmap_stack(std::span<std::byte> stack) noexcept;

}  // namespace poolscope::platform
