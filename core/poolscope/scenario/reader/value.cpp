#include "poolscope/scenario/reader/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "poolscope/scenario/quantities.hpp"

namespace poolscope {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> older(right.size() + 1);
  std::vector<std::size_t> old(right.size() + 1);
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= left.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (left[i - 1] != right[j - 1])});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

template <class Number>
bool parse_all(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

std::string suggest(std::string_view word, const Words& known) {
  constexpr std::size_t compared = 64;
  constexpr std::size_t listed = 16;
  const std::string plain = plain_spelling(word.substr(0, compared));
  std::string_view nearest;
  std::size_t least = plain.size() / 3 + 2;
  for (const std::string_view each : known) {
    const std::size_t distance = edit_distance(plain, plain_spelling(each.substr(0, compared)));
    if (distance < least && distance < std::max(plain.size(), each.size())) {
      least = distance;
      nearest = each;
    }
  }
  if (!nearest.empty()) return fmt::format("; did you mean \"{}\"?", nearest);
  if (known.empty()) return "";
  return fmt::format("; expected {}{}{}", known.size() > 1 ? "one of " : "",
                     fmt::join(std::span(known).first(std::min(listed, known.size())), ", "),
                     known.size() > listed ? ", …" : "");
}

void Value::fail(const std::string& cause) const {
  throw ScenarioError(node_->place, name_.empty() ? cause : fmt::format("{}: {}", name_, cause));
}

const std::string& Value::scalar(std::string_view expected) const {
  if (node_->is_container()) {
    fail(fmt::format("expected {}, not a {}", expected, is_list() ? "list" : "table"));
  }
  return node_->text;
}

const std::string& Value::name() const {
  const std::string& text = scalar("a name");
  if (text.empty()) fail("a name cannot be empty");
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; })) {
    fail("a name cannot contain a line break or another control character");
  }
  return text;
}

bool Value::flag() const { return choice<bool>({{"true", true}, {"false", false}}); }

double Value::number(double least, double most) const {
  double number = 0;
  if (!parse_all(scalar("a number"), number) || std::isnan(number)) {
    fail(fmt::format("expected a number, not \"{}\"", node_->text));
  }
  if (number < least) fail(fmt::format("must be at least {}, not {}", least, node_->text));
  if (number > most) fail(fmt::format("{} is over the limit of {}", node_->text, most));
  return number;
}

std::int64_t Value::whole_number(std::int64_t least, std::int64_t most) const {
  const auto over_limit = [&] {
    fail(fmt::format("{} is over the limit of {}", node_->text, format_count(most)));
  };
  std::int64_t whole = 0;
  if (!parse_all(scalar("a whole number"), whole)) {
    const double real = number(static_cast<double>(least), HUGE_VAL);
    if (real >= 0x1p63) over_limit();
    if (real != std::floor(real)) fail(fmt::format("expected a whole number, not {}", node_->text));
    whole = static_cast<std::int64_t>(real);
  }
  if (whole < least) fail(fmt::format("must be at least {}, not {}", least, node_->text));
  if (whole > most) over_limit();
  return whole;
}

Duration Value::duration() const {
  try {
    return parse_duration(scalar("a duration such as \"40ms\""));
  } catch (const std::invalid_argument& error) {
    fail(error.what());
  }
}

Duration Value::positive_duration() const {
  const Duration length = duration();
  if (length == Duration::zero()) fail("must be at least 1ns");
  return length;
}

double Value::rate() const {
  try {
    return parse_rate(scalar("a rate such as \"200/s\""));
  } catch (const std::invalid_argument& error) {
    fail(error.what());
  }
}

std::size_t Value::one_of(const Words& words) const {
  const std::string plain =
      plain_spelling(scalar(fmt::format("one of {}", fmt::join(words, ", "))));
  const auto found = std::ranges::find(words, plain, plain_spelling);
  if (found == words.end()) {
    fail(fmt::format("unknown value \"{}\"{}", node_->text, suggest(node_->text, words)));
  }
  return found - words.begin();
}

std::vector<Value> Value::items() const {
  if (!is_list()) return {*this};
  std::vector<Value> items;
  items.reserve(node_->children.size());
  for (const Node& child : node_->children) items.emplace_back(child, name_);
  return items;
}

void Value::expect_keys(std::string_view what, const Words& keys) const {
  if (!is_table()) {
    fail(fmt::format("expected {} as a table such as {{ {} = … }}, not {}", what, keys.front(),
                     is_list() ? "a list" : '"' + node_->text + '"'));
  }
  for (const Node& child : node_->children) {
    if (std::ranges::count(keys, plain_spelling(child.key), plain_spelling) == 0) {
      throw ScenarioError(child.place, fmt::format("unknown key \"{}\" in {}{}", child.key, what,
                                                   suggest(child.key, keys)));
    }
    if (const Node* const first = node_->find(child.key); first != &child) {
      throw ScenarioError(child.place,
                          fmt::format("\"{}\" repeats the key \"{}\"", child.key, first->key));
    }
  }
}

std::optional<Value> Value::find(std::string_view key) const {
  const Node* const child = is_table() ? node_->find(key) : nullptr;
  if (child == nullptr) return std::nullopt;
  return Value(*child, child->key);
}

Value Value::require(std::string_view key) const {
  const std::optional<Value> child = find(key);
  if (!child) fail(fmt::format("the key \"{}\" is missing", key));
  return *child;
}

}  // namespace poolscope
