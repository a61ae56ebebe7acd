#pragma once

#include <utility>

#include "poolscope/scenario/schema.hpp"

namespace poolscope::schema {

/// Describes a key in one expression.
class KeyBuilder {
 public:
  KeyBuilder(Type type, std::string_view name, std::string_view label, std::string_view help)
      : key_{name, label, help, type} {}

  operator Key() const { return key_; }

  KeyBuilder& required(std::string_view toml) {
    key_.required = true;
    return example(toml);
  }
  KeyBuilder& fallback(std::string_view toml) {
    key_.fallback = toml;
    return example(toml);
  }
  KeyBuilder& example(std::string_view toml) {
    key_.example = toml;
    return *this;
  }
  KeyBuilder& range(double least, double most) {
    key_.least = least;
    key_.most = most;
    return *this;
  }
  KeyBuilder& positive() { return range(1, 0); }
  KeyBuilder& words(std::vector<std::string_view> choices) {
    key_.words = std::move(choices);
    return *this;
  }
  KeyBuilder& of(const Table& table) {
    key_.table = &table;
    return *this;
  }
  KeyBuilder& list() {
    key_.is_list = true;
    return *this;
  }

 private:
  Key key_;
};

inline KeyBuilder key(Type type, std::string_view name, std::string_view label,
                      std::string_view help) {
  return {type, name, label, help};
}

/// A flag that is off unless it is given.
inline KeyBuilder option(std::string_view name, std::string_view label, std::string_view help) {
  return key(Type::flag, name, label, help).fallback("false").example("true");
}

}  // namespace poolscope::schema
