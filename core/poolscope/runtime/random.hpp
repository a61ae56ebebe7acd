#pragma once

#include <cstddef>
#include <cstdint>

namespace poolscope {

/// SplitMix64. It costs nothing to seed, so every task can have a stream of its own.
class RandomStream {
 public:
  using result_type = std::uint64_t;

  constexpr RandomStream() = default;
  constexpr explicit RandomStream(std::uint64_t seed) : state_(seed) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }

  constexpr result_type operator()() { return mix(state_ += golden_gamma); }

  /// A number in [0, bound), for a bound below 2^32.
  constexpr std::size_t below(std::size_t bound) { return (((*this)() >> 32) * bound) >> 32; }

  /// An independent stream that depends only on this one's present state and on `key`.
  [[nodiscard]] constexpr RandomStream branch(std::uint64_t key) const {
    return RandomStream(mix(mix(state_ + golden_gamma) ^ (key + 1) * golden_gamma));
  }

 private:
  static constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_ = 0;
};

}  // namespace poolscope
