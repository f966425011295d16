#include "cli/json.hpp"

#include <cmath>

namespace ply::cli {

void print_json(terminal::Output& out, const Json& document) {
  out.print(document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json number_or_null(std::optional<double> value) {
  if (value && *value == std::trunc(*value) && std::abs(*value) < 0x1p63)
    return static_cast<std::int64_t>(*value);
  return or_null(value);
}

Json opening_json(const OpeningName* opening) {
  if (opening == nullptr) return nullptr;
  return {{"name", opening->name},
          {"code", opening->code.empty() ? Json(nullptr) : Json(opening->code)}};
}

}  // namespace ply::cli
