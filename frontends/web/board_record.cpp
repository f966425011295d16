#include "web/board_record.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "config/config.hpp"
#include "play/recorder.hpp"
#include "record/reader.hpp"
#include "search/levels.hpp"
#include "web/drawing.hpp"

namespace ply::web {

namespace {

constexpr std::string_view notation_tag = "BoardNotation";
/// The ply at which the clocks were started, in a pasted game that had others before.
constexpr std::string_view clock_start_tag = "ClockStartPly";

constexpr std::string_view study_tag = "BoardStudy";

std::string opponent_tag(const PerSide<std::string>& player_tags, Side side) {
  return player_tags[side] + "Opponent";
}
std::string level_tag(const PerSide<std::string>& player_tags, Side side) {
  return player_tags[side] + "Level";
}

PerSide<BoardPlayer> read_board_players(const Setting* list) {
  if (list == nullptr) return {{.person = true}, {.level = 2}};
  if (list->form != Setting::Form::list || list->children.size() != 2)
    throw InputError("'players' must be a list of exactly two");
  return {read_board_player(list->children[0]), read_board_player(list->children[1])};
}

void name_players(Record& record, const GameInfo& game, const PerSide<BoardPlayer>& players) {
  const PerSide<BoardPlayer> earlier = board_players(record, game);
  PerSide<std::string> names;
  for (const Side side : both_sides) {
    const BoardPlayer& player = players[side];
    const bool keeps_name = earlier[side].name != "?" && !earlier[side].level;
    names[side] = !player.name.empty()       ? player.name
                  : !player.opponent.empty() ? player.opponent
                  : player.level             ? fmt::format("C{}", *player.level)
                  : keeps_name               ? earlier[side].name
                                             : "human";
  }
  note_earlier_players(record, game, names);
  for (const Side side : both_sides) {
    record.set(game.records.player_tags[side], names[side]);
    record.set(player_tag(game, side), players[side].spec());
    record.erase(opponent_tag(game.records.player_tags, side));
    record.erase(level_tag(game.records.player_tags, side));
    if (players[side].opponent.empty()) continue;
    record.set(opponent_tag(game.records.player_tags, side), players[side].opponent);
    record.set(level_tag(game.records.player_tags, side),
               std::to_string(players[side].level.value_or(0)));
  }
}

// The record's own clocks go on from where they stood, unless another was asked for.
void start_clocks(Record& record, const GameInfo& game, const Setting* clock, bool is_saved_game) {
  if (clock != nullptr ? clock->as_text() == "record" : is_saved_game) {
    board_clocks(record, game);  // to refuse one that cannot be read
    return;
  }
  const std::optional<TimeControl> control = clock != nullptr ? read_clock(*clock) : std::nullopt;
  if (const Tag* own = record.find("TimeControl");
      control && own != nullptr && own->value == control->text())
    return;
  for (const Side side : both_sides) record.erase(time_control_tag(game, side));
  record.set("TimeControl", control ? control->text() : "-");
  record.erase(clock_start_tag);
  if (control && !record.moves.empty())
    record.set(clock_start_tag, std::to_string(record.moves.size()));
}

Record adopted(Record record, const GameSetup& setup, Warnings& warnings) {
  const Replay played = replay(record, setup, warnings);
  if (record.result == "*") reopen(record);
  complete_tags(record, played.setup);
  record.set(format_tag, std::to_string(format_version));
  record.erase(notation_tag);
  record.erase(study_tag);
  return record;
}

void note_notation(Record& record, const GameSetup& setup) {
  if (setup.options.has("notation") && setup.options.values().at("notation").given)
    record.set(notation_tag, setup.options.text("notation"));
}

}  // namespace

BoardPlayer read_board_player(const Setting& given) {
  const Options options = read_options(
      given,
      {{.name = "type",
        .kind = OptionKind::choice,
        .help = "human or computer",
        .choices = {"human", "computer"},
        .required = true},
       {.name = "level", .kind = OptionKind::integer, .fallback = "2", .max = full_strength},
       {.name = "name", .fallback = ""},
       {.name = "opponent", .fallback = ""}},
      "player");
  BoardPlayer player{std::string(trim(printable(options.text("name")))),
                     options.text("type") == "human"};
  if (player.name.size() > PlayerSetup::longest_name) {
    throw InputError(
        fmt::format("a player's name can have at most {} characters", PlayerSetup::longest_name));
  }
  if (!player.person) player.level = static_cast<int>(options.integer("level"));
  if (!player.person) player.opponent = options.text("opponent");
  return player;
}

GameSetup requested_setup(const Game& game, const Setting& request, Warnings& warnings) {
  const Setting* given = request.find("options");
  const Setting options = given != nullptr ? *given : Setting{};
  for (const OptionSpec& spec : game.info().options) {
    if (!is_offered(spec) && options.find(spec.name) != nullptr)
      throw InputError(fmt::format("the option '{}' cannot be set from the browser", spec.name));
  }
  GameSetup setup = set_up(game, options);
  if (const Setting* position = request.find("position"))
    located("position", [&] { setup.set_position(position->as_text(), warnings); });
  return setup;
}

Record requested_record(const Game& game, const Setting& request, std::optional<Record> earlier,
                        Warnings& warnings) {
  const GameSetup setup = requested_setup(game, request, warnings);
  PerSide<BoardPlayer> players = read_board_players(request.find("players"));
  const Setting* given_seed = request.find("seed");
  const std::uint64_t seed = given_seed != nullptr ? whole_number(*given_seed, INT64_MAX)
                             : earlier && earlier->find("Seed") != nullptr ? seed_of(*earlier)
                                                                           : fresh_seed();
  Record record = earlier ? adopted(std::move(*earlier), setup, warnings)
                          : begin_record(setup, *setup.start(seed));
  note_notation(record, setup);
  if (optional_flag(request, "study")) make_study(record);
  if (record.result != "*" || is_study(record)) return record;

  const PerSide<BoardPlayer> own = board_players(record, game.info());
  const bool is_saved_game = own.first.can_play() && own.second.can_play();
  if (is_saved_game && request.find("players") == nullptr) players = own;
  name_players(record, game.info(), players);
  start_clocks(record, game.info(), request.find("clock"), is_saved_game);
  record.set("Seed", std::to_string(seed));
  return record;
}

bool is_study(const Record& record) { return record.find(study_tag) != nullptr; }

void make_study(Record& record) { record.set(study_tag, "1"); }

Record rematch_of(const Record& record, const GameSetup& setup) {
  const GameInfo& game = setup.info();
  Record next = begin_record(setup, *setup.start());
  const PerSide<BoardPlayer> players = board_players(record, game);
  name_players(next, game, {players.second, players.first});
  if (const Tag* control = record.find("TimeControl")) next.set(control->name, control->value);
  for (const Side side : both_sides) {
    if (const Tag* control = record.find(time_control_tag(game, side)))
      next.set(time_control_tag(game, opponent(side)), control->value);
  }
  next.set("Seed", std::to_string(fresh_seed()));
  note_notation(next, setup);
  return next;
}

Record first_record(const std::string& name, const std::string& text, const Game& game,
                    Warnings& warnings) {
  RecordReader reader(LineReader(name, text), game);
  std::optional<Record> record = reader.next();
  if (!record) throw InputError(name, "there is no game in it");
  if (reader.next()) warnings.push_back(name + " holds several games; this is the first");
  return std::move(*record);
}

Replay replay_board(Record& record, const Game& game) {
  Setting options;
  if (const Tag* notation = record.find(notation_tag))
    options.set(Setting::scalar("notation", notation->value));
  Warnings already_given;
  return replay(record, set_up(game, options), already_given);
}

Clocks board_clocks(const Record& record, const GameInfo& game) {
  const Tag* start = record.find(clock_start_tag);
  const std::int64_t earlier = start != nullptr ? parse_integer(start->value).value_or(0) : 0;
  Record since_start = record;
  since_start.moves.erase(
      since_start.moves.begin(),
      since_start.moves.begin() + std::clamp<std::int64_t>(earlier, 0, std::ssize(record.moves)));
  return recorded_clocks(since_start, game);
}

Clocks final_clocks(const Record& record, const GameInfo& game, Side mover) {
  try {
    Clocks clocks = board_clocks(record, game);
    const Tag* termination = record.find("Termination");
    if (clocks[mover] && termination != nullptr && lower_case(termination->value) == "time forfeit")
      clocks[mover]->spend(clocks[mover]->reading().remaining);
    return clocks;
  } catch (const InputError&) {
    return {};
  }
}

PerSide<std::string> player_names(const Record& record, const PerSide<std::string>& tags) {
  PerSide<std::string> names;
  for (const Side side : both_sides) {
    const Tag* name = record.find(tags[side]);
    names[side] = name != nullptr && !name->value.empty() ? name->value : "?";
  }
  return names;
}

// A record may come from anyone, so its tags are only compared with the players that are allowed.
PerSide<BoardPlayer> board_players(const Record& record, const GameInfo& game) {
  PerSide<BoardPlayer> players;
  for (const Side side : both_sides) {
    const Tag* spec = record.find(player_tag(game, side));
    players[side].name = player_names(record, game.records.player_tags)[side];
    if (spec == nullptr) continue;
    players[side].person = spec->value == BoardPlayer{.person = true}.spec();
    for (int level = 0; level <= full_strength; ++level) {
      if (spec->value == BoardPlayer{.level = level}.spec()) players[side].level = level;
    }
    const Tag* opponent = record.find(opponent_tag(game.records.player_tags, side));
    const Tag* level = record.find(level_tag(game.records.player_tags, side));
    if (opponent == nullptr || level == nullptr || players[side].can_play()) continue;
    players[side].opponent = opponent->value;
    players[side].level =
        std::clamp<std::int64_t>(parse_integer(level->value).value_or(0), 0, full_strength);
  }
  return players;
}

std::uint64_t seed_of(const Record& record) {
  const Tag* seed = record.find("Seed");
  return seed != nullptr ? parse_integer(seed->value).value_or(0) : 0;
}

}  // namespace ply::web
