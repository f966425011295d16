// The routes that lead up to a board.

#include <plyboard/base/error.hpp>
#include <plyboard/base/random.hpp>

#include "config/players.hpp"
#include "web/board_json.hpp"
#include "web/routes.hpp"

namespace ply::web {

void Routes::add_setup_routes() {
  add("GET", "/api/games", [this](const Call&) {
    return json_response({{"games", games_json()}, {"batch", site_.results.has_value()}});
  });
  add("GET", "/api/sources",
      [this](const Call&) { return json_response(site_.sources.as_json()); });
  add("POST", "/api/games/*/start", [this](const Call& call) {
    return json_response(ask_about_game(game_of(call), "start", call));
  });
  add("POST", "/api/games/*/palette", [this](const Call& call) {
    return json_response(ask_about_game(game_of(call), "palette", call));
  });
  add("POST", "/api/clock", [](const Call& call) {
    call.body.expect_keys({"clock"}, "request");
    const std::optional<TimeControl> control = read_clock(required_field(call.body, "clock"));
    return json_response({{"clock", control ? time_control_json(*control) : Json(nullptr)}});
  });
  add("GET", "/api/boards", [this](const Call& call) {
    const std::string skip = call.request.parameter("skip");
    return json_response(
        {{"boards", site_.boards.saved_games(skip.empty() ? 0 : number_in("skip", skip))}});
  });
  add("POST", "/api/boards", [this](const Call& call) { return create_board(call); });
}

void Routes::add_file_routes() {
  const auto with_games = [this](const FileStore::File& file) {
    const Json games = site_.queries.ask(site_.games.named(file.game),
                                         {"games of file", {{"file", file.as_argument()}}});
    return Json{{"id", file.id}, {"game", file.game}, {"name", file.name}, {"games", games}};
  };
  add("POST", upload_pattern, [this, with_games](const Call& call) {
    const FileStore::File file =
        site_.files.add(game_of(call)->name, call.request.file_name, call.request.body);
    try {
      return json_response(with_games(file), Status::created);
    } catch (const Refusal& refusal) {
      if (refusal.status() == Status::bad_request) site_.files.discard(file.id);
      throw;
    }
  });
  add("POST", "/api/games/*/headings", [this](const Call& call) {
    call.body.expect_keys({"record"}, "request");
    return json_response({{"games", ask_about_game(game_of(call), "games of file", call)}});
  });
  add("GET", "/api/files",
      [this](const Call&) { return json_response({{"files", site_.files.as_json()}}); });
  add("GET", "/api/files/*", [this, with_games](const Call& call) {
    return json_response(with_games(site_.files.find(call.names[0])));
  });
  add("DELETE", "/api/files/*", [this](const Call& call) {
    site_.files.discard(call.names[0]);
    return json_response(Json::object());
  });
}

Json Routes::games_json() {
  Json games = gallery_.as_json();
  for (Json& game : games) {
    game["opponents"] = Json::array();
    for (const Opponent& opponent : site_.services.opponents(game.at("name").get<std::string>()))
      game["opponents"].push_back({{"name", opponent.name}, {"takes_level", opponent.takes_level}});
  }
  return games;
}

Json Routes::ask_about_game(const GameVersion& game, std::string query, const Call& call) const {
  Json arguments{{"body", call.request.body}};
  if (const Setting* file = call.body.find("file"))
    arguments["file"] = site_.files.find(file->as_text()).as_argument();
  return site_.queries.ask(game, {std::move(query), std::move(arguments)});
}

Response Routes::create_board(const Call& call) const {
  const GameVersion game = site_.games.named(required_field(call.body, "game").as_text());
  const Json made = ask_about_game(game, "new record", call);
  for (const Json& name : made.at("opponents")) {
    const std::vector<Opponent> offered = site_.services.opponents(game->name);
    const std::string& spec = opponent_named(offered, name.get<std::string>()).spec;
    site_.queries.ask(game, {"check player", {{"spec", spec}}, {"the record", made.at("record")}});
  }
  std::shared_ptr<Board> board;
  if (const Setting* file = call.body.find("file");
      file != nullptr && optional_flag(call.body, "study")) {
    // Whoever comes back to a game of a file finds the notes that they made on it.
    const Setting* number = call.body.find("number");
    const std::uint64_t key = mix(site_.files.find(file->text).hash,
                                  number != nullptr ? whole_number(*number, INT32_MAX) : 1);
    board = site_.boards.create_once(game, key, made.at("record"));
  } else {
    board = site_.boards.create(game, made.at("record"));
  }
  return board_response(*board, Status::created, {{"warnings", to_text(made.at("warnings"))}});
}

GameVersion Routes::game_of(const Call& call) const {
  try {
    return site_.games.named(call.names[0]);
  } catch (const InputError& error) {
    throw Refusal(Status::not_found, error.what());
  }
}

}  // namespace ply::web
