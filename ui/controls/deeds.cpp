#include "ui/controls/deeds.hpp"

#include <fmt/format.h>

namespace poolscope::ui {

std::string setKeys(const std::vector<Setting>& settings) {
  std::vector<std::string> entries;
  entries.reserve(settings.size());
  for (const auto& [path, value] : settings) entries.push_back(quote_toml(path) + " = " + value);
  return fmt::format("set = {{ {} }}", fmt::join(entries, ", "));
}

std::string verbKey(std::string_view verb, std::string_view name) {
  return fmt::format("{} = {}", verb, quote_toml(name));
}

Deed deedOf(std::string keys) {
  return [keys = std::move(keys)](Instant /*at*/) { return keys; };
}

}  // namespace poolscope::ui
