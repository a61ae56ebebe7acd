#include "poolscope/scenario/text/tokens.hpp"

#include <algorithm>
#include <string>

namespace poolscope {
namespace {

std::size_t end_of_string(std::string_view text, std::size_t begin) {
  const char quote = text[begin];
  const bool is_long = text.substr(begin).starts_with(std::string(3, quote));
  const std::string closer(is_long ? 3 : 1, quote);
  for (std::size_t at = begin + closer.size(); at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (text.substr(at).starts_with(closer)) {
      // A long string may end in quotes of its own.
      return is_long ? text.find_first_not_of(quote, at) : at + 1;
    } else if (text[at] == '\n' && !is_long) {
      return at;
    }
  }
  return text.size();
}

Token token_at(std::string_view text, std::size_t at) {
  using enum Token::Kind;
  const char letter = text[at];
  if (letter == '\n') return {line_end, at, at + 1};
  if (letter == '#') return {comment, at, text.find_first_of("\r\n", at)};
  if (letter == '"' || letter == '\'') return {string, at, end_of_string(text, at)};
  const std::size_t end = text.find_first_of("[]{}=,#\"' \t\r\n", at);
  return end == at ? Token{mark, at, at + 1} : Token{word, at, end};
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  while ((at = text.find_first_not_of(" \t\r", at)) < text.size()) {
    Token& token = tokens.emplace_back(token_at(text, at));
    at = token.end = std::min(token.end, text.size());
  }
  return tokens;
}

}  // namespace poolscope
