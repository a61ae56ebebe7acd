#pragma once

#include <string>

#include "poolscope/scenario/reader/node.hpp"
#include "poolscope/scenario/text/layout.hpp"

namespace poolscope {

/// Valid TOML that is changed in place. No change drops a comment: one that was inside something
/// that goes is left on a line of its own.
class TomlText {
 public:
  explicit TomlText(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Whether the value is written in one piece, and not as headers or dotted keys.
  [[nodiscard]] bool is_one_piece(const Address& address) const;
  [[nodiscard]] bool has(const Address& address) const;

  /// Adds a key to a table.
  void insert(const Address& address, const Node& value);
  /// A list that is written as headers takes only tables.
  void append(const Address& list, const Node& item);
  void replace(const Address& address, const Node& value);
  void erase(const Address& address);
  /// Makes a value the one item of a list, if it is in one piece or under one header.
  bool enlist(const Address& address);

 private:
  [[nodiscard]] const Piece* find(const Address& address) const;
  [[nodiscard]] const Piece* last_in(const Piece* holder) const;
  [[nodiscard]] std::size_t line_begin(std::size_t at) const;
  [[nodiscard]] std::size_t line_end(std::size_t at) const;
  [[nodiscard]] std::string comments_in(const Piece& piece) const;

  void write(std::size_t at, std::string_view addition);
  void write_after_line(std::size_t at, const std::string& lines);
  void write_before_headers(const std::string& lines);
  void cut(const Piece& piece);
  void rescan() { pieces_ = lay_out(text_); }

  std::string text_;
  std::string newline_;
  std::vector<Piece> pieces_;
};

}  // namespace poolscope
