#include "web/drawing.hpp"

#include <array>
#include <cctype>

#include <plyboard/abilities/stakes.hpp>

#include "record/file_format.hpp"

namespace ply::web {

namespace {

Json cell_json(const Cell& cell) {
  static constexpr std::array shapes{"square",     "hexagon", "point_up",
                                     "point_down", "tray",    "intersection"};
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
          {"prison_of", side_json(cell.prison_of)},
          {"starred", cell.starred},
          {"territory", side_json(cell.territory)}};
}

Json label_json(const Label& label) {
  return {{"text", label.text},
          {"x", label.x},
          {"y", label.y},
          {"owner", side_json(label.owner)},
          {"boxed", label.boxed}};
}

Json view_line_json(const View::Line& line) { return {{"from", line.from}, {"to", line.to}}; }

Json edge_json(const View::Edge& edge) {
  return {{"owner", side_json(edge.owner)},
          {"cells", edge.cells},
          {"outward_x", edge.outward_x},
          {"outward_y", edge.outward_y}};
}

Json tally_json(const View::Tally& tally) {
  return {{"label", tally.label},
          {"owner", side_json(tally.owner)},
          {"value", tally.value},
          {"per_piece", tally.per_piece}};
}

Json path_json(const Path& path) {
  return {{"cells", path.cells},
          {"label", path.label},
          {"in_pairs", path.in_pairs},
          {"step_lengths", path.step_lengths},
          {"dice", path.dice}};
}

template <class Item>
Json array_of(const std::vector<Item>& items, Json (*item_json)(const Item&)) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(item_json(item));
  return array;
}

Json option_json(const OptionSpec& option) {
  static constexpr std::array kinds{"integer", "number", "flag", "text", "choice"};
  return {{"name", option.name},
          {"kind", kinds.at(static_cast<std::size_t>(option.kind))},
          {"help", option.help},
          {"default", option.fallback ? Json(*option.fallback) : Json(nullptr)},
          {"min", option.min},
          {"max", option.max},
          {"choices", option.choices},
          {"title", option.title},
          {"choice_titles", option.choice_titles}};
}

}  // namespace

Json piece_json(const Piece& piece) {
  return {{"owner", side_json(piece.owner)},
          {"kind", piece.kind},
          {"letters", piece.letters},
          {"glyph", piece.glyph}};
}

Json labels_json(const View& view) { return array_of(view.labels, label_json); }

Json view_json(const View& view) {
  static constexpr std::array backgrounds{"plain", "wood", "felt"};
  return {{"cells", array_of(view.cells, cell_json)},
          {"labels", labels_json(view)},
          {"dice", view.dice},
          {"turns_round", view.turns_round},
          {"lines", array_of(view.lines, view_line_json)},
          {"edges", array_of(view.edges, edge_json)},
          {"background", backgrounds.at(static_cast<std::size_t>(view.background))},
          {"tallies", array_of(view.tallies, tally_json)},
          {"marks", view.marks},
          {"prompt", view.prompt},
          {"plays_per_die", view.plays_per_die}};
}

Json move_json(const State& state, Move move) {
  return {{"move", state.notate(move)},
          {"token", state.token(move)},
          {"paths", array_of(state.paths(move), path_json)}};
}

Json game_json(const Game& game) {
  const GameInfo& info = game.info();
  const auto* stakes = game.ability<ability::Stakes>();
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
                   {"drawings", Json::array({piece.drawings.first, piece.drawings.second})},
                   {"lettered", piece.lettered.first.empty()
                                    ? Json(nullptr)
                                    : Json::array({piece.lettered.first, piece.lettered.second})},
                   {"points_at_opponent", piece.points_at_opponent}});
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
          {"grades", stakes != nullptr ? Json(stakes->terms().grades) : Json::array()},
          {"formats", record_formats(info)},
          {"sides", sides},
          {"options", options},
          {"art", art}};
}

bool is_offered(const OptionSpec& option) { return option.kind <= OptionKind::choice; }

}  // namespace ply::web
