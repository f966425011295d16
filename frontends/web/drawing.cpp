#include "web/drawing.hpp"

#include <array>
#include <cctype>

namespace ply::web {

namespace {

Json cell_json(const Cell& cell) {
  static constexpr std::array shapes{"square", "hexagon", "point_up", "point_down", "tray"};
  static constexpr std::array shades{"plain", "light", "dark"};
  const bool occupied = cell.piece && cell.count > 0;
  return {{"name", cell.name},
          {"x", cell.x},
          {"y", cell.y},
          {"shape", shapes.at(static_cast<std::size_t>(cell.shape))},
          {"shade", shades.at(static_cast<std::size_t>(cell.shade))},
          {"piece", occupied ? piece_json(*cell.piece) : Json(nullptr)},
          {"count", occupied ? cell.count : 0},
          {"captioned", cell.captioned},
          {"alert", cell.alert},
          {"prison_of", side_json(cell.prison_of)}};
}

Json option_json(const OptionSpec& option) {
  static constexpr std::array kinds{"integer", "number", "flag", "text", "choice"};
  return {{"name", option.name},
          {"kind", kinds.at(static_cast<std::size_t>(option.kind))},
          {"help", option.help},
          {"default", option.fallback ? Json(*option.fallback) : Json(nullptr)},
          {"min", option.min},
          {"max", option.max},
          {"choices", option.choices}};
}

}  // namespace

Json piece_json(const Piece& piece) {
  return {{"owner", side_json(piece.owner)},
          {"kind", piece.kind},
          {"letters", piece.letters},
          {"glyph", piece.glyph}};
}

Json view_json(const View& view) {
  Json cells = Json::array();
  for (const Cell& cell : view.cells) cells.push_back(cell_json(cell));
  Json labels = Json::array();
  for (const Label& label : view.labels)
    labels.push_back(
        {{"text", label.text}, {"x", label.x}, {"y", label.y}, {"owner", side_json(label.owner)}});
  return {{"cells", std::move(cells)},
          {"labels", std::move(labels)},
          {"dice", view.dice},
          {"turns_round", view.turns_round}};
}

Json move_json(const State& state, Move move) {
  Json paths = Json::array();
  for (const Path& path : state.paths(move))
    paths.push_back({{"cells", path.cells}, {"label", path.label}, {"in_pairs", path.in_pairs}});
  return {{"move", state.notate(move)}, {"token", state.token(move)}, {"paths", std::move(paths)}};
}

Json game_json(const Game& game) {
  const GameInfo& info = game.info();
  Json sides = Json::array();
  for (const Side side : both_sides)
    sides.push_back({{"name", info.sides[side].name},
                     {"tone", info.sides[side].tone == Tone::light ? "light" : "dark"}});
  Json options = Json::array();
  for (const OptionSpec& option : info.options) {
    if (is_offered(option)) options.push_back(option_json(option));
  }
  Json art = Json::array();
  for (const PieceArt& piece : info.art)
    art.push_back({{"kind", piece.kind},
                   {"drawings", Json::array({piece.drawings.first, piece.drawings.second})}});
  const std::string title =
      !info.title.empty()
          ? info.title
          : static_cast<char>(std::toupper(info.name.front())) + info.name.substr(1);
  return {{"name", info.name},
          {"title", title},
          {"help", info.help},
          {"rules", info.rules},
          {"how_to_move", info.how_to_move},
          {"has_chance", game.has_chance()},
          {"sides", sides},
          {"options", options},
          {"art", art}};
}

bool is_offered(const OptionSpec& option) { return option.kind <= OptionKind::choice; }

}  // namespace ply::web
