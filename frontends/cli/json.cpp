#include "cli/json.hpp"

namespace ply::cli {

void print_json(terminal::Output& out, const Json& document) {
  out.print(document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace ply::cli
