#include "poolscope/scenario/text/rewrite.hpp"

#include <algorithm>

#include "poolscope/scenario/text/toml_text.hpp"

namespace poolscope {
namespace {

Address inside(Address address, std::string part) {
  address.push_back(std::move(part));
  return address;
}

const Node* with_key(const Node& table, const std::string& key) {
  const auto found = std::ranges::find(table.children, key, &Node::key);
  return found == table.children.end() ? nullptr : &*found;
}

/// The positions to drop from `before`, last first, to leave no more items than `after` has.
std::vector<std::size_t> surplus(const Node& before, const Node& after) {
  std::vector<std::size_t> dropped;
  for (std::size_t position = 0; position < before.children.size(); ++position) {
    const std::size_t kept = position - dropped.size();
    const bool has_spare = before.children.size() - dropped.size() > after.children.size();
    if (has_spare && (kept == after.children.size() ||
                      !says_the_same(before.children[position], after.children[kept]))) {
      dropped.insert(dropped.begin(), position);
    }
  }
  return dropped;
}

class Rewriter {
 public:
  explicit Rewriter(TomlText& text) : text_(text) {}

  void change(const Address& address, const Node& before, const Node& after) {
    if (says_the_same(before, after)) return;
    const bool enlists = before.type != Node::Type::list && after.type == Node::Type::list &&
                         !after.children.empty() && says_the_same(before, after.children.front());
    if (before.type == after.type && is_worth_entering(address, before, after)) {
      if (after.type == Node::Type::table) change_table(address, before, after);
      if (after.type == Node::Type::list) change_list(address, before, after);
      // A table of dotted keys, or a list of headers, vanishes with the last of them.
      if (!address.empty() && !text_.has(address)) text_.insert(address, after);
    } else if (enlists && text_.enlist(address)) {
      change(address, {.type = Node::Type::list, .children = {before}}, after);
    } else {
      text_.replace(address, after);
    }
  }

 private:
  [[nodiscard]] bool is_worth_entering(const Address& address, const Node& before,
                                       const Node& after) const {
    if (!after.is_container()) return false;
    if (!text_.is_one_piece(address)) {
      return after.type == Node::Type::table ||
             std::ranges::all_of(after.children,
                                 [](const Node& item) { return item.type == Node::Type::table; });
    }
    // A step's first key says what it is, so another step is written afresh.
    return after.type == Node::Type::list || after.children.empty() ||
           with_key(before, after.children.front().key) != nullptr;
  }

  void change_table(const Address& address, const Node& before, const Node& after) {
    for (const Node& child : after.children) {
      if (const Node* const old = with_key(before, child.key)) {
        change(inside(address, child.key), *old, child);
      } else {
        text_.insert(inside(address, child.key), child);
      }
    }
    for (const Node& child : before.children) {
      if (with_key(after, child.key) == nullptr) text_.erase(inside(address, child.key));
    }
  }

  void change_list(const Address& address, Node before, const Node& after) {
    for (const std::size_t position : surplus(before, after)) {
      text_.erase(inside(address, std::to_string(position)));
      before.children.erase(before.children.begin() + static_cast<std::ptrdiff_t>(position));
    }
    for (std::size_t position = 0; position < after.children.size(); ++position) {
      if (position < before.children.size()) {
        change(inside(address, std::to_string(position)), before.children[position],
               after.children[position]);
      } else {
        text_.append(address, after.children[position]);
      }
    }
  }

  TomlText& text_;
};

}  // namespace

std::string rewrite(std::string text, const Node& before, const Node& after) {
  if (says_the_same(before, after)) return text;
  TomlText changed(std::move(text));
  Rewriter(changed).change({}, before, after);
  if (!says_the_same(parse_toml(changed.text(), after.place), after)) {
    throw ScenarioError(after.place, "that change does not fit the layout of the text");
  }
  return changed.text();
}

}  // namespace poolscope
