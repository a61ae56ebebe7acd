#include "poolscope/scenario/text/toml_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <ranges>

#include "poolscope/scenario/text/tokens.hpp"

namespace poolscope {
namespace {

constexpr std::size_t line_width = 100;

bool is_table(const Node& node) { return node.type == Node::Type::table; }

/// The lines of a table under a header, with a list that is too long for one line opened out.
std::string section(std::string_view header, const Node& table) {
  std::string lines(header);
  for (const Node& child : table.children) {
    std::string value = to_toml(child);
    if (child.type == Node::Type::list && child.key.size() + 3 + value.size() > line_width) {
      value = "[\n";
      for (const Node& item : child.children) value += fmt::format("  {},\n", to_toml(item));
      value += "]";
    }
    lines += fmt::format("\n{} = {}", to_toml_key(child.key), value);
  }
  return lines;
}

}  // namespace

TomlText::TomlText(std::string text)
    : text_(std::move(text)), newline_(text_.find("\r\n") == std::string::npos ? "\n" : "\r\n") {
  rescan();
}

const Piece* TomlText::find(const Address& address) const {
  const auto found = std::ranges::find(pieces_, address, &Piece::address);
  return found == pieces_.end() ? nullptr : &*found;
}

bool TomlText::is_one_piece(const Address& address) const {
  const Piece* const piece = find(address);
  return piece != nullptr && !piece->is_header;
}

bool TomlText::has(const Address& address) const {
  return std::ranges::any_of(pieces_, [&](const Piece& piece) { return piece.is_within(address); });
}

/// Null stands for the lines before the first header.
const Piece* TomlText::last_in(const Piece* holder) const {
  const Piece* last = nullptr;
  for (const Piece& piece : pieces_) {
    if (!piece.is_header && (piece.holder ? &pieces_[*piece.holder] : nullptr) == holder) {
      last = &piece;
    }
  }
  return last;
}

std::size_t TomlText::line_begin(std::size_t at) const {
  const std::size_t before = at == 0 ? std::string::npos : text_.rfind('\n', at - 1);
  if (before != std::string::npos) return before + 1;
  return text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

std::size_t TomlText::line_end(std::size_t at) const {
  return std::min(text_.size(), text_.find_first_of("\r\n", at));
}

std::string TomlText::comments_in(const Piece& piece) const {
  const auto inside = std::string_view(text_).substr(piece.begin, piece.end - piece.begin);
  std::string comments;
  for (const Token& token : tokenize(inside)) {
    if (token.kind == Token::Kind::comment) comments += fmt::format("{}\n", token.in(inside));
  }
  return comments;
}

void TomlText::write(std::size_t at, std::string_view addition) {
  text_.insert(at, boost::replace_all_copy(std::string(addition), "\n", newline_));
}

void TomlText::write_after_line(std::size_t at, const std::string& lines) {
  write(line_end(at), "\n" + lines);
}

/// Comments directly above the first header belong to it, and stay there.
void TomlText::write_before_headers(const std::string& lines) {
  const auto header = std::ranges::find_if(pieces_, &Piece::is_header);
  if (header == pieces_.end()) {
    write(text_.size(), (line_begin(text_.size()) == text_.size() ? "" : "\n") + lines + "\n");
    return;
  }
  const Piece* const above = last_in(nullptr);
  const std::size_t top = above != nullptr ? line_end(above->end) + newline_.size() : line_begin(0);
  std::size_t at = line_begin(header->begin);
  while (at > top && text_[line_begin(at - 1)] == '#' && line_begin(at - 1) >= top) {
    at = line_begin(at - 1);
  }
  write(at, lines + "\n\n");
}

void TomlText::insert(const Address& address, const Node& value) {
  const Piece* holder = nullptr;
  auto first_key = address.end() - 1;
  while (first_key != address.begin() && (holder = find({address.begin(), first_key})) == nullptr) {
    --first_key;
  }
  Address keys;
  std::transform(first_key, address.end(), std::back_inserter(keys), to_toml_key);
  const std::string entry = fmt::format("{} = {}", fmt::join(keys, "."), to_toml(value));
  const Piece* const last = last_in(holder);

  if (address.size() == 1 && is_table(value)) {
    write_before_headers(section("[" + keys.front() + "]", value));
  } else if (address.size() == 1 && !value.children.empty() &&
             std::ranges::all_of(value.children, is_table)) {
    if (line_begin(text_.size()) != text_.size()) write(text_.size(), "\n");
    for (const Node& item : value.children) {
      write(text_.size(), "\n" + section("[[" + keys.front() + "]]", item) + "\n");
    }
  } else if (holder != nullptr && !holder->is_header) {
    if (last != nullptr) {
      write(last->end, ", " + entry);
    } else {
      text_.replace(holder->value_begin, holder->end - holder->value_begin, "{ " + entry + " }");
    }
  } else if (last != nullptr || holder != nullptr) {
    write_after_line((last != nullptr ? last : holder)->end, entry);
  } else {
    write_before_headers(entry);
  }
  rescan();
}

void TomlText::append(const Address& list, const Node& item) {
  const Piece* const holder = find(list);
  if (holder == nullptr) {
    std::string header;
    std::size_t end = 0;
    for (const Piece& piece : pieces_) {
      if (!piece.is_within(list)) continue;
      if (header.empty()) header = text_.substr(piece.begin, piece.end - piece.begin);
      end = std::max(end, piece.end);
    }
    write_after_line(end, "\n" + section(header, item));
  } else if (const Piece* const last = last_in(holder)) {
    const std::string value = to_toml(item);
    const std::size_t line = line_begin(last->begin);
    const std::size_t indent = text_.find_first_not_of(" \t", line);
    const std::size_t after = text_.find_first_not_of(" \t", last->end);
    const std::string own_line = text_.substr(line, indent - line) + value;
    const std::size_t closer = holder->end - 1;
    if (indent == last->begin && text_[after] == ',' && line_end(after) < closer) {
      write_after_line(after, own_line + ",");
    } else if (indent == last->begin && after != closer && text_[after] != ',') {
      write_after_line(last->end, own_line);
      write(last->end, ",");
    } else if (line_end(last->end) - line_begin(last->end) + 2 + value.size() > line_width) {
      write(last->end, ",\n  " + own_line);
    } else {
      write(last->end, ", " + value);
    }
  } else {
    write(holder->end - 1, to_toml(item));
  }
  rescan();
}

void TomlText::replace(const Address& address, const Node& value) {
  if (!is_one_piece(address)) {
    erase(address);
    insert(address, value);
    return;
  }
  const Piece& piece = *find(address);
  const std::string comments = comments_in(piece);
  text_.replace(piece.value_begin, piece.end - piece.value_begin, to_toml(value));
  write(line_begin(piece.statement_begin), comments);
  rescan();
}

/// It moves nothing before the piece but the comma and the spaces that lead up to it.
void TomlText::cut(const Piece& piece) {
  std::size_t at = piece.begin;
  text_.erase(at, piece.end - at);
  const auto cut_spaces = [this](std::size_t from) {
    text_.erase(from, text_.find_first_not_of(" \t", from) - from);
  };
  std::size_t next = at;
  while (piece.is_inline && text_[next = text_.find_first_not_of(" \t\r\n", next)] == '#') {
    next = line_end(next);
  }
  if (piece.is_inline && text_[next] == ',') {
    text_.erase(next, 1);
    cut_spaces(at);
  } else if (piece.comma_before) {
    const std::size_t comma = *piece.comma_before;
    const std::size_t length = text_.find_first_not_of(" \t", comma + 1) >= at ? at - comma : 1;
    text_.erase(comma, length);
    at -= length;
  } else {
    cut_spaces(at);
  }

  const std::size_t line = line_begin(at);
  if (text_.find_first_not_of(" \t", line) < line_end(at)) return;
  text_.erase(line, std::min(text_.size() - 1, text_.find('\n', at)) + 1 - line);
  const bool leaves_gap = piece.is_header && line_end(line) == line && line > line_begin(0) &&
                          line_end(line_begin(line - 1)) == line_begin(line - 1);
  if (leaves_gap) text_.erase(line_begin(line - 1), line - line_begin(line - 1));
}

void TomlText::erase(const Address& address) {
  std::vector<const Piece*> doomed;
  std::string comments;
  for (const Piece& piece : pieces_) {
    if (!piece.is_within(address) || (!doomed.empty() && piece.begin < doomed.back()->end))
      continue;
    doomed.push_back(&piece);
    comments += comments_in(piece);
  }
  const std::size_t home = line_begin(doomed.front()->statement_begin);
  const std::size_t before = text_.size();
  write(home, comments);
  const std::size_t shift = text_.size() - before;
  for (const auto& each : std::views::reverse(doomed)) {
    Piece piece = *each;
    piece.begin += shift;
    piece.end += shift;
    if (piece.comma_before) *piece.comma_before += shift;
    cut(piece);
  }
  rescan();
}

bool TomlText::enlist(const Address& address) {
  const Piece* const piece = find(address);
  // A header of a list has to come before those of what is in it.
  const auto first =
      std::ranges::find_if(pieces_, [&](const Piece& each) { return each.is_within(address); });
  if (piece != &*first) return false;
  write(piece->end, "]");
  write(piece->value_begin, "[");
  rescan();
  return true;
}

}  // namespace poolscope
