#pragma once

// JSON, on its way in and out.

#include <nlohmann/json.hpp>

#include <plyboard/game/outcome.hpp>
#include "base/setting.hpp"

namespace ply::web {

using Json = nlohmann::ordered_json;

/// A request's body as settings, which are then checked like a config's. Nulls are left out.
/// Throws InputError.
Setting read_body(const std::string& body);

/// Throws InputError if it is missing.
const Setting& required_field(const Setting& body, const char* key);
/// Throws InputError unless it is a whole number from 0 to `most`.
std::int64_t whole_number(const Setting& field, std::int64_t most);

/// False if it is missing. Throws InputError.
bool optional_flag(const Setting& body, const char* key);

/// Throws InputError unless it is a list of single values.
std::vector<std::string> list_of_texts(const Setting& field);

std::string to_text(const Json& document);

/// The text of `object`, with more members whose values are JSON text already. That spares copying
/// large values, which takes most of an answer's time. A key that `object` has is left out.
std::string to_text(const Json& object, const KeyValues& written);

/// 0 for the side that opens, 1 for the other, and null for neither.
inline Json side_json(std::optional<Side> side) {
  return side ? Json(static_cast<int>(*side)) : Json(nullptr);
}

}  // namespace ply::web
