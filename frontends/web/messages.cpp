#include "web/messages.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/exception_text.hpp"
#include "process/serialization.hpp"

namespace cereal {

// As MessagePack, which keeps text that is not UTF-8 as it is.
template <class Archive, std::same_as<ply::web::Json> Json>
void save(Archive& archive, const Json& json) {
  archive(Json::to_msgpack(json));
}
template <class Archive, std::same_as<ply::web::Json> Json>
void load(Archive& archive, Json& json) {
  std::vector<std::uint8_t> bytes;
  archive(bytes);
  json = Json::from_msgpack(bytes);
}

}  // namespace cereal

namespace ply::web {

void send_to_helper(Channel& helper, const ToHelper& message) { helper.send(pack(message)); }
void send_to_server(Channel& server, const FromHelper& message) { server.send(pack(message)); }
ToHelper read_from_server(std::string bytes) { return unpacked<ToHelper>(std::move(bytes)); }
FromHelper read_from_helper(std::string bytes) { return unpacked<FromHelper>(std::move(bytes)); }

std::string pack_snapshot(const BoardSnapshot& snapshot) { return pack(snapshot); }
BoardSnapshot unpack_snapshot(std::string bytes) {
  return unpacked<BoardSnapshot>(std::move(bytes));
}

Failed current_failure(std::string_view game) {
  try {
    throw;
  } catch (const InputError& error) {
    return {Status::bad_request, error.what()};
  } catch (...) {
    return {Status::broke,
            fmt::format("the plugin {} failed: {}", quote(game), current_exception_text())};
  }
}

}  // namespace ply::web
