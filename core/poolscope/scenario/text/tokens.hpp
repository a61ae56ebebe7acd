#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace poolscope {

/// A stretch of TOML, in bytes.
struct Token {
  enum class Kind : std::uint8_t { comment, string, word, mark, line_end };

  Kind kind = Kind::word;
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string_view in(std::string_view text) const {
    return text.substr(begin, end - begin);
  }
};

/// Everything but spaces. It takes any text, since an editor colours what is half typed.
std::vector<Token> tokenize(std::string_view text);

}  // namespace poolscope
