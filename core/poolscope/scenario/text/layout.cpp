#include "poolscope/scenario/text/layout.hpp"

#include <algorithm>
#include <map>

#include "poolscope/scenario/reader/node.hpp"
#include "poolscope/scenario/text/tokens.hpp"

namespace poolscope {
namespace {

Address split_key(std::string_view key) {
  if (key.find_first_of(".\"'") == std::string_view::npos) return {std::string(key)};
  Address parts;
  const Node parsed = parse_toml(std::string(key) + " = 0", Place::whole(""));
  for (const Node* node = &parsed; node->is_container();) {
    node = node->children.data();
    parts.push_back(node->key);
  }
  return parts;
}

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text), tokens_(tokenize(text)) {
    std::erase_if(tokens_, [](const Token& token) {
      return token.kind == Token::Kind::comment || token.kind == Token::Kind::line_end;
    });
  }

  std::vector<Piece> scan() && {
    std::optional<std::size_t> section;
    while (next_ < tokens_.size()) {
      statement_begin_ = tokens_[next_].begin;
      if (take('[')) {
        section = pieces_.size();
        scan_header();
      } else {
        scan_value({.holder = section}, std::nullopt);
      }
    }
    return std::move(pieces_);
  }

 private:
  bool take(char mark) {
    const bool found = text_[tokens_[next_].begin] == mark;
    if (found) ++next_;
    return found;
  }

  Address take_key(char closer) {
    const std::size_t begin = tokens_[next_].begin;
    while (!take(closer)) ++next_;
    return split_key(text_.substr(begin, tokens_[next_ - 2].end - begin));
  }

  void scan_header() {
    const bool is_item = take('[');
    const Address keys = take_key(']');
    if (is_item) take(']');
    Address address;
    for (const std::string& key : keys) {
      address.push_back(key);
      if (is_item && &key == &keys.back()) ++lengths_[address];
      if (const auto list = lengths_.find(address); list != lengths_.end()) {
        address.push_back(std::to_string(list->second - 1));
      }
    }
    pieces_.push_back({.address = std::move(address),
                       .is_header = true,
                       .begin = statement_begin_,
                       .value_begin = statement_begin_,
                       .end = tokens_[next_ - 1].end,
                       .statement_begin = statement_begin_});
  }

  /// It has a key unless it has a position in a list.
  void scan_value(Piece piece, std::optional<std::size_t> position) {
    piece.begin = tokens_[next_].begin;
    piece.statement_begin = statement_begin_;
    if (piece.holder) piece.address = pieces_[*piece.holder].address;
    std::ranges::copy(position ? Address{std::to_string(*position)} : take_key('='),
                      std::back_inserter(piece.address));
    piece.value_begin = tokens_[next_].begin;
    const std::size_t self = pieces_.size();
    pieces_.push_back(std::move(piece));

    const bool is_list = take('[');
    if (is_list || take('{')) {
      std::optional<std::size_t> comma;
      for (std::size_t count = 0; !take(is_list ? ']' : '}'); ++count) {
        scan_value({.is_inline = true, .holder = self, .comma_before = comma},
                   is_list ? std::optional(count) : std::nullopt);
        comma = tokens_[next_].begin;
        take(',');
      }
    } else {
      ++next_;
    }
    pieces_[self].end = tokens_[next_ - 1].end;
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::size_t statement_begin_ = 0;
  /// Of the lists that are written as `[[headers]]`, so far.
  std::map<Address, std::size_t> lengths_;
  std::vector<Piece> pieces_;
};

}  // namespace

bool Piece::is_within(const Address& outer) const {
  return std::ranges::mismatch(outer, address).in1 == outer.end();
}

std::vector<Piece> lay_out(std::string_view text) { return Scanner(text).scan(); }

}  // namespace poolscope
