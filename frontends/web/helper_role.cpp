#include "web/helper_role.hpp"

#include "process/serialization.hpp"
#include "web/board_loop.hpp"
#include "web/queries.hpp"

namespace ply::web {

namespace {

void work_for_server(Channel& server, Logger& log) {
  const Registry registry(unpacked<std::vector<std::filesystem::path>>(server.receive().value()),
                          log);
  QueryAnswerer answerer(server, registry, log);
  while (std::optional<std::string> bytes = server.receive()) {
    const ToHelper message = read_from_server(std::move(*bytes));
    if (const auto* board = std::get_if<OpenBoard>(&message))
      return play_board(server, *board, registry, log);
    answerer.answer(std::get<Query>(message));
  }
}

}  // namespace

const HelperRole server_helper_role{"serve", work_for_server};

}  // namespace ply::web
