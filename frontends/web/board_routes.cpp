// The routes below /api/boards/ID.

#include <fmt/format.h>
#include <plyboard/abilities/stakes.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "web/routes.hpp"

namespace ply::web {

namespace {

Response download(const Board& board, std::string format) {
  const GameVersion game = board.game();
  const auto offered = game->description.at("formats").get<std::vector<std::string>>();
  if (format.empty()) format = offered.front();
  if (std::ranges::count(offered, format) == 0)
    throw InputError(fmt::format("the format is {}, not {}", one_of(offered), quote(format)));
  auto [id, text] = board.feed().look(
      [](const BoardState& state) { return std::pair(state.id, state.last.record); });
  if (format != game->record_extension) text = board.ask("download", {}, format);
  return {Status::ok,
          "text/plain; charset=utf-8",
          text,
          {{"Content-Disposition", fmt::format("attachment; filename=\"{}.{}\"", id, format)}}};
}

Place place_in(const Setting& body) {
  const Setting* ply = body.find("ply");
  const Setting* at = body.find("at");
  return {ply != nullptr ? std::optional(whole_number(*ply, INT32_MAX)) : std::nullopt,
          at != nullptr ? std::optional(list_of_texts(*at)) : std::nullopt};
}

std::string tab_name(const std::string& text) {
  constexpr std::size_t longest = 64;
  if (text.size() > longest)
    throw InputError(fmt::format("the name of a tab has at most {} characters", longest));
  return text;
}

}  // namespace

void Routes::add_board_routes() {
  add(
      "GET", "/api/boards/*",
      [this](const Call& call) { return board_response(*board_of(call.names[0])); }, Access::guest);
  add(
      "GET", "/api/boards/*/record",
      [this](const Call& call) {
        return download(*board_of(call.names[0]), call.request.parameter("format"));
      },
      Access::guest_after_game);
  const auto position = [this](const Call& call, const char* query, const Place& place) {
    const std::shared_ptr<Board> board = board_of(call.names[0]);
    Json json = board->ask(query, place);
    if (json.contains("book") && call.caller.is_guest &&
        board->feed().look([](const BoardState& state) { return state.last.is_in_play(); }))
      json["book"] = Json::array();
    return json_response(json);
  };
  add(
      "GET", "/api/boards/*/plies/*",
      [position](const Call& call) {
        return position(call, "position", {number_in("ply", call.names[1])});
      },
      Access::guest);
  add(
      "POST", "/api/boards/*/position",
      [position](const Call& call) {
        call.body.expect_keys({"at", "ply"}, "request");
        return position(call, "moves", place_in(call.body));
      },
      Access::guest);
  add(
      "POST", "/api/boards/*/steps",
      [this](const Call& call) {
        call.body.expect_keys({"steps", "ply", "at"}, "request");
        return json_response(
            board_of(call.names[0])->ask("steps", place_in(call.body), call.request.body));
      },
      Access::seat);
  add(
      upgrade, "/api/boards/*/events",
      [this](const Call& call) {
        Watcher watcher = call.caller;
        watcher.tab = tab_name(call.request.parameter("tab"));
        board_of(call.names[0])->subscribe(call.listener, watcher);
        return Response{};
      },
      Access::guest);
  add("POST", "/api/boards/*/rematch", [this](const Call& call) {
    return board_response(*site_.boards.rematch(call.names[0], *board_of(call.names[0])),
                          Status::created);
  });
  add("POST", "/api/boards/*/close", [this](const Call& call) {
    site_.boards.close(call.names[0]);
    return json_response(Json::object());
  });
  add("DELETE", "/api/boards/*", [this](const Call& call) {
    site_.boards.discard(call.names[0]);
    return json_response(Json::object());
  });
}

void Routes::add_play_routes() {
  add_command("/api/boards/*/move", Access::seat, {"move", "ply"},
              [](Board& board, const Call& call) {
                board.move(required_field(call.body, "move").as_text(), place_in(call.body).ply,
                           call.caller.seat);
              });
  add_command("/api/boards/*/draw", Access::seat, {"accept"}, [](Board& board, const Call& call) {
    if (call.body.find("accept") == nullptr) return board.offer_draw(call.caller.seat);
    board.answer_draw(optional_flag(call.body, "accept"), call.caller.seat);
  });
  add_command(
      "/api/boards/*/resign", Access::seat, {"side", "grade", "accept"},
      [](Board& board, const Call& call) {
        if (call.body.find("accept") != nullptr)
          return board.answer_resignation(optional_flag(call.body, "accept"), call.caller.seat);
        const Setting* grade = call.body.find("grade");
        const Setting* named = call.body.find("side");
        const std::optional<Side> side =
            named != nullptr ? static_cast<Side>(whole_number(*named, 1)) : call.caller.seat;
        if (call.caller.seat && side != call.caller.seat)
          throw Refusal(Status::forbidden, "a guest can resign only for their own side");
        const auto offered =
            static_cast<int>(grade != nullptr ? whole_number(*grade, Odds::grades) : 0);
        // A guest cannot settle for the opponent what a game is worth.
        board.resign(side, call.caller.seat ? std::max(offered, 1) : offered);
      });
  const auto add_plain = [this](std::string_view pattern, const std::function<void(Board&)>& run) {
    add_command(pattern, Access::owner, {}, [run](Board& board, const Call&) { run(board); });
  };
  add_plain("/api/boards/*/undo", &Board::undo);
  add_plain("/api/boards/*/redo", &Board::redo);
  add_plain("/api/boards/*/pause", [](Board& board) { board.set_paused(true); });
  add_plain("/api/boards/*/resume", [](Board& board) { board.set_paused(false); });
  add_plain("/api/boards/*/hint", &Board::hint);
  add_plain("/api/boards/*/review", &Board::review);
  add_plain("/api/boards/*/edits/undo",
            [](Board& board) { board.undo_edit(EditHistory::Way::back); });
  add_plain("/api/boards/*/edits/redo",
            [](Board& board) { board.undo_edit(EditHistory::Way::forward); });
}

void Routes::add_study_routes() {
  add_command("/api/boards/*/analysis", Access::guest_after_game, {"ply", "at", "tab"},
              [](Board& board, const Call& call) {
                const Place place = place_in(call.body);
                const std::string tab = call.body.find("tab") != nullptr
                                            ? tab_name(call.body.find("tab")->as_text())
                                            : "";
                if (call.caller.is_guest && tab.empty())
                  throw InputError("a guest's analysis needs the key 'tab'");
                board.analyse(place.ply || place.at ? std::optional(place) : std::nullopt, tab);
              });
  add("POST", "/api/boards/*/judge", [this](const Call& call) {
    call.body.expect_keys({"at", "ply", "move"}, "request");
    return json_response(
        board_of(call.names[0])->ask("judge", place_in(call.body), call.request.body));
  });
  const auto add_edit = [this](std::string_view pattern, std::vector<std::string> keys) {
    keys.emplace_back("at");
    const std::string action(pattern.substr(pattern.rfind('/') + 1));
    add("POST", pattern, [this, action, keys](const Call& call) {
      call.body.expect_keys(keys, "request");
      const std::shared_ptr<Board> board = board_of(call.names[0]);
      const Json edited = board->edit(action, call.request.body);
      return board_response(*board, Status::ok, {{"edited", to_text(edited)}});
    });
  };
  add_edit("/api/boards/*/edits/play", {"move"});
  add_edit("/api/boards/*/edits/promote", {});
  add_edit("/api/boards/*/edits/delete", {});
  add_edit("/api/boards/*/edits/annotate", {"comment", "before", "after", "marks"});
}

void Routes::add_guest_routes() {
  const auto links = [this](const std::string& id, const Invitations& invitations) {
    const auto link = [&](const std::string& secret) {
      return secret.empty()
                 ? Json(nullptr)
                 : Json{{"secret", secret},
                        {"url", fmt::format("{}#/board/{}/{}", site_.guest_url, id, secret)}};
    };
    return json_response(
        {{"seats", Json::array({link(invitations.seats.first), link(invitations.seats.second)})},
         {"spectators", link(invitations.spectators)}});
  };
  add("POST", "/api/boards/*/invitations", [this, links](const Call& call) {
    return links(call.names[0], site_.boards.invite(call.names[0]));
  });
  add("DELETE", "/api/boards/*/invitations", [this](const Call& call) {
    site_.boards.withdraw_invitations(call.names[0]);
    return json_response(Json::object());
  });
  add(
      "GET", "/api/boards/*/seat",
      [this](const Call& call) {
        Json game = board_of(call.names[0])->game()->description;
        game["sample"] = board_of(call.names[0])->ask("position", {0}).at("view");
        return json_response({{"game", game},
                              {"side", side_json(call.caller.seat)},
                              {"local", call.request.is_local}});
      },
      Access::guest);
}

void Routes::add_command(std::string_view pattern, Access access, std::vector<std::string> keys,
                         std::function<void(Board&, const Call&)> run) {
  add(
      "POST", pattern,
      [this, keys = std::move(keys), run = std::move(run)](const Call& call) {
        if (keys.empty() && !call.body.children.empty())
          throw InputError("this request takes no keys");
        call.body.expect_keys(keys, "request");
        const std::shared_ptr<Board> board = board_of(call.names[0]);
        run(*board, call);
        return board_response(*board);
      },
      access);
}

// No game's name has a dot, so an id with one is a batch's key and a game's number.
std::shared_ptr<Board> Routes::board_of(const std::string& id) const {
  const std::size_t dot = id.rfind('.');
  if (dot == std::string::npos || !(id.starts_with("batch.") || id.starts_with("lab.")))
    return site_.boards.find(id);
  const std::int64_t number = number_in("game", id.substr(dot + 1));
  const BatchReader batch = batch_named(id.substr(0, dot));
  return site_.boards.open_unsaved(fmt::format("{}.{}", id.substr(0, dot), number),
                                   site_.games.named(batch.game()),
                                   {fmt::format("game {}", number), batch.record_of(number)});
}

}  // namespace ply::web
