#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace poolscope {

/// The keys, exactly as they are spelled, and the list positions that lead to a value.
using Address = std::vector<std::string>;

/// Where a `[header]`, a `key = value` or an item of a list is written, in bytes.
struct Piece {
  Address address;
  bool is_header = false;
  /// It is inside brackets or braces, and has no line to itself.
  bool is_inline = false;
  /// The header or the value that it is written in, as a position among the pieces.
  std::optional<std::size_t> holder;
  std::size_t begin = 0;
  std::size_t value_begin = 0;
  std::size_t end = 0;
  /// Of the outermost `key = value` that it is part of.
  std::size_t statement_begin = 0;
  std::optional<std::size_t> comma_before;

  [[nodiscard]] bool is_within(const Address& outer) const;
};

/// The pieces of a text that is valid TOML, in the order in which they begin.
std::vector<Piece> lay_out(std::string_view text);

}  // namespace poolscope
