#pragma once

#include <cstdint>
#include <string>

namespace poolscope {

/// One change to a scenario as it is written.
struct Edit {
  enum class Kind : std::uint8_t { set, remove, append };

  Kind kind = Kind::set;
  /// As `--set` takes it. For `append`, the list: `pool`, or `job.request.steps`.
  std::string path;
  /// As TOML.
  std::string value;
};

}  // namespace poolscope
