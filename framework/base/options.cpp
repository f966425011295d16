#include <plyboard/base/options.hpp>

#include <stdexcept>

#include <plyboard/base/text.hpp>

#include "base/setting.hpp"

namespace ply {

const std::string& Options::text(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) throw std::logic_error("option " + quote(name) + " has no value");
  return found->second.text;
}

std::int64_t Options::integer(std::string_view name) const {
  if (const auto value = parse_integer(text(name))) return *value;
  throw std::logic_error("option " + quote(name) + " is not declared as an integer");
}

double Options::number(std::string_view name) const {
  if (const auto value = parse_number(text(name))) return *value;
  throw std::logic_error("option " + quote(name) + " is not declared as a number");
}

bool Options::flag(std::string_view name) const { return text(name) == "true"; }

std::vector<std::string> Options::list(std::string_view name) const {
  std::vector<std::string> items;
  for (auto& [key, item] : map(name)) items.push_back(std::move(item));
  return items;
}

KeyValues Options::map(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? KeyValues{} : found->second.items;
}

}  // namespace ply
