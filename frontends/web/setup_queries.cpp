#include "web/setup_queries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/phrases.hpp"
#include "config/players.hpp"
#include "record/reader.hpp"
#include "web/board_file.hpp"
#include "web/board_json.hpp"
#include "web/board_record.hpp"
#include "web/drawing.hpp"
#include "web/editor.hpp"

namespace ply::web {

namespace {

View edited_view(View view, const Setting& cells, const std::vector<Piece>& palette) {
  if (cells.form != Setting::Form::list || cells.children.size() != view.cells.size())
    throw InputError(fmt::format("'cells' must be a list of {}", view.cells.size()));
  const OptionSpecs specs{
      {.name = "piece", .kind = OptionKind::integer, .max = std::ssize(palette) - 1},
      {.name = "count", .kind = OptionKind::integer, .fallback = "1", .min = 1, .max = 1000}};
  for (std::size_t index = 0; index < view.cells.size(); ++index) {
    const Options content = read_options(cells.children[index], specs, "cell");
    Cell& cell = view.cells[index];
    cell.piece = content.has("piece") && !cell.name.empty()
                     ? std::optional(palette[content.integer("piece")])
                     : std::nullopt;
    cell.count = static_cast<int>(content.integer("count"));
  }
  return view;
}

// What the text of the earlier position says besides its cells may not suit the new ones.
void edit_position(GameSetup& setup, const Setting& request, Warnings& warnings) {
  const std::unique_ptr<State> earlier = setup.start();
  const bool has_earlier = std::exchange(setup.position, std::nullopt).has_value();
  const Editor editor(setup);
  const auto mover = static_cast<Side>(whole_number(required_field(request, "mover"), 1));
  View view = edited_view(earlier->view(), required_field(request, "cells"), editor.palette());
  if (has_earlier) {
    try {
      view.edited_from = earlier->standard_text();
      return setup.set_position(editor.text_of(view, mover), warnings);
    } catch (const InputError&) {
      view.edited_from.clear();
    }
  }
  setup.set_position(editor.text_of(view, mover), warnings);
}

/// The games of the request's `record`, or of the file that the server has put in the arguments.
std::optional<RecordReader> requested_games(const QueryCall& call, const Setting& request,
                                            RecordReader::Notes notes) {
  const std::array games{&call.game()};
  if (call.arguments().contains("file")) {
    const Json& file = call.arguments().at("file");
    const std::optional<std::string> bytes = contents_of(file.at("path").get<std::string>());
    const std::string name = file.at("name");
    if (!bytes) throw InputError(name, "cannot read the server's copy of this file");
    return RecordReader(LineReader(name, *bytes), games, notes);
  }
  const Setting* pasted = request.find("record");
  if (pasted == nullptr) return std::nullopt;
  return RecordReader(LineReader("the record", pasted->as_text()), games, notes);
}

std::optional<Record> requested_game(const QueryCall& call, const Setting& request,
                                     Warnings& warnings) {
  std::optional<RecordReader> games = requested_games(call, request, RecordReader::Notes::kept);
  if (!games) return std::nullopt;
  const Setting* given = request.find("number");
  const std::int64_t number = given != nullptr ? whole_number(*given, INT32_MAX) : 1;
  for (std::int64_t read = 0;; ++read) {
    std::optional<Record> record = games->next();
    if (!record && read == 0) throw InputError("the record", "there is no game in it");
    if (!record)
      throw InputError(fmt::format("there is no game {} among {}", number, counted(read, "game")));
    if (read + 1 != number) continue;
    if (given == nullptr && games->next())
      warnings.push_back(record->source + " holds several games; this is the first");
    return record;
  }
}

Json headings_json(RecordReader games, const GameInfo& game) {
  constexpr std::size_t most_games = 200'000;
  Json headings = Json::array();
  while (const std::optional<Record> record = games.next()) {
    if (headings.size() == most_games)
      throw InputError(record->source,
                       fmt::format("it holds more than {} games; split it", most_games));
    const auto tag = [&record](std::string_view name) {
      const Tag* found = record->find(name);
      return found == nullptr || found->value.starts_with('?') ? "" : found->value;
    };
    const PerSide<std::string> names = player_names(*record, game.records.player_tags);
    headings.push_back({{"players", Json::array({names.first, names.second})},
                        {"event", tag("Event")},
                        {"date", tag("Date")},
                        {"result", record->result}});
  }
  return headings;
}

Json clocks_json(const Record& record, const GameInfo& game) {
  Json clocks = Json::array();
  const Clocks own = final_clocks(record, game, Side::first);
  for (const Side side : both_sides) {
    if (!own[side]) return nullptr;
    clocks.push_back(time_control_json(own[side]->control()));
    clocks.back()["left"] = seconds(own[side]->reading().remaining);
  }
  return clocks;
}

}  // namespace

// Many games start on an empty board, which would show nothing of them.
Json sample_json(const Game& game) {
  const std::unique_ptr<State> state = set_up(game).start();
  const auto is_sparse = [](const View& view) {
    return 4 * std::ranges::count_if(view.cells,
                                     [](const Cell& cell) { return cell.piece.has_value(); }) <=
           std::ssize(view.cells);
  };
  constexpr std::size_t most_plies = 30;
  Random random(1);
  while (is_sparse(state->view()) && !state->outcome() && state->history().size() < most_plies)
    state->push(state->random_move(random));
  return view_json(state->view());
}

Json palette_json(const Game& game, const Setting& request) {
  request.expect_keys({"options"}, "request");
  Warnings none;
  const Editor editor(requested_setup(game, request, none));
  Json pieces = Json::array();
  for (const Piece& piece : editor.palette()) pieces.push_back(piece_json(piece));
  return {{"pieces", pieces}};
}

Json start_json(const QueryCall& call) {
  const Setting request = call.request();
  request.expect_keys({"options", "position", "cells", "mover", "seed", "record", "file", "number"},
                      "request");
  Warnings warnings;
  GameSetup setup = requested_setup(call.game(), request, warnings);
  if (request.find("cells") != nullptr) edit_position(setup, request, warnings);
  const Setting* seed = request.find("seed");
  std::unique_ptr<State> start =
      seed != nullptr ? setup.start(whole_number(*seed, INT64_MAX)) : setup.start();
  Json json = Json::object();
  if (std::optional<Record> record = requested_game(call, request, warnings)) {
    start = replay(*record, setup, warnings).state;
    const PerSide<BoardPlayer> players = board_players(*record, setup.info());
    json = {{"result", record->result},
            {"players", Json::array({player_json(players.first), player_json(players.second)})},
            {"clocks", clocks_json(*record, setup.info())}};
  }
  json.update({{"position", start->text()},
               {"mover", side_json(start->to_move())},
               {"view", view_json(start->view())},
               {"warnings", warnings}});
  return json;
}

Json new_record(const QueryCall& call) {
  const Setting request = call.request();
  request.expect_keys({"game", "options", "position", "record", "file", "number", "study",
                       "players", "clock", "seed"},
                      "request");
  Warnings warnings;
  const Record record =
      requested_record(call.game(), request, requested_game(call, request, warnings), warnings);
  Json opponents = Json::array();
  const PerSide<BoardPlayer> players = board_players(record, call.game().info());
  for (const Side side : both_sides) {
    if (record.result == "*" && !is_study(record) && !players[side].opponent.empty())
      opponents.push_back(players[side].opponent);
  }
  return {{"record", write_record(record)}, {"warnings", warnings}, {"opponents", opponents}};
}

Json games_of_file(const QueryCall& call) {
  const Setting request = call.arguments().contains("body") ? call.request() : Setting{};
  std::optional<RecordReader> games = requested_games(call, request, RecordReader::Notes::dropped);
  if (!games) throw InputError("the request needs the key 'record'");
  Json headings = headings_json(std::move(*games), call.game().info());
  if (headings.empty()) {
    throw InputError(call.arguments().value("/file/name"_json_pointer, "the record"),
                     "there is no game in it");
  }
  return headings;
}

Json check_player(const QueryCall& call) {
  const PlayerSetup player =
      read_player(Setting::scalar("", call.arguments().at("spec")), call.registry(), {});
  if (player.type->person) throw InputError("a person cannot be an opponent; invite one instead");
  // A program is tried once, when the server starts. Weights and books must suit each board's
  // options.
  const bool has_board = call.setup().game != nullptr;
  const GameSetup setup = has_board ? call.setup() : set_up(call.game());
  if (player.options.has("command") != has_board)
    player.create({call.game(), setup.options, call.registry(), call.log()});
  for (const OptionSpec& spec : player.type->options) {
    if (spec.kind != OptionKind::path || !player.options.has(spec.name)) continue;
    const std::string& path = player.options.text(spec.name);
    std::error_code error;
    if (std::ranges::count(spec.choices, path) == 0 && !std::filesystem::exists(path, error))
      throw InputError(fmt::format("there is no file {}", quote(path)));
  }
  return nullptr;
}

}  // namespace ply::web
