#include "kit/declaration.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "binding/values.hpp"

namespace ply::python {

namespace {

/// An attribute, with its name in the message if it has the wrong type.
template <class T>
T attribute(py::handle owner, const char* name) {
  const py::object value = owner.attr(name);
  try {
    return value.cast<T>();
  } catch (const py::cast_error&) {
    throw InputError(
        fmt::format("{} cannot be {}", quote(name), quote(std::string(py::repr(value)))));
  }
}

int bounded(py::handle owner, const char* name, int least, int most) {
  const auto value = attribute<std::int64_t>(owner, name);
  if (value < least || value > most)
    throw InputError(
        fmt::format("{} must be from {} to {}, not {}", quote(name), least, most, value));
  return static_cast<int>(value);
}

/// `names` are in the order of the enum.
template <class Enum>
Enum chosen(py::handle owner, const char* name, const std::vector<std::string>& names) {
  const auto value = attribute<std::string>(owner, name);
  const auto found = std::ranges::find(names, value);
  if (found == names.end()) throw InputError(unknown_name(name, value, names));
  return static_cast<Enum>(found - names.begin());
}

std::vector<py::object> items_of(py::handle owner, const char* name, std::size_t most) {
  auto items = attribute<std::vector<py::object>>(owner, name);
  if (items.size() > most)
    throw InputError(fmt::format("{} can have at most {} items", quote(name), most));
  return items;
}

}  // namespace

Declaration::Declaration(py::type game_class) : python_class(std::move(game_class)) {
  read_info();
  read_equipment(python_class.attr("equipment"));
  read_hooks();
  const py::object board = python_class.attr("board");
  largest_ = {
      .shape = chosen<Shape>(board, "shape", {"square", "hexagon", "", "", "", "intersection"}),
      .columns = attribute<int>(board, "columns"),
      .rows = attribute<int>(board, "rows"),
      .graph = kept(board.attr("lines"))};
  is_resizable_ = attribute<bool>(board, "resizable");
}

detail::BoardPlan Declaration::plan_for(const Options& options) const {
  detail::BoardPlan plan = largest_;
  const auto resize = [&](std::string_view name, int& size) {
    if (!options.has(name)) name = "size";
    const std::int64_t wanted = is_resizable_ && options.has(name) ? options.integer(name) : size;
    if (wanted > size)
      throw InputError(fmt::format("the board's {} must be from 1 to {}", name, size));
    size = static_cast<int>(wanted);
  };
  resize("width", plan.columns);
  resize("height", plan.rows);
  plan.stride = plan.columns;
  return plan;
}

std::string_view Declaration::kept(py::handle text) {
  if (!py::isinstance<py::str>(text))
    throw InputError(quote(std::string(py::repr(text))) + " must be a str");
  return texts_.emplace_back(py::str(text));
}

void Declaration::read_info() {
  info = {.name = attribute<std::string>(python_class, "name"),
          .title = attribute<std::string>(python_class, "title"),
          .help = attribute<std::string>(python_class, "help"),
          .how_to_move = attribute<std::string>(python_class, "how_to_move"),
          .rules = attribute<std::string>(python_class, "rules"),
          .options = option_specs_from(python_class.attr("options")),
          .winning_lead = bounded(python_class, "winning_lead", 1, 30'000),
          .max_plies = bounded(python_class, "max_plies", 1, 100'000)};
  std::tie(info.sides.first.name, info.sides.second.name) =
      attribute<std::pair<std::string, std::string>>(python_class, "sides");
  if (attribute<bool>(python_class, "first_is_dark"))
    std::swap(info.sides.first.tone, info.sides.second.tone);
  for (auto& [kind, drawings] :
       attribute<std::map<std::string, std::pair<std::string, std::string>>>(python_class, "art"))
    info.art.push_back({kind, {std::move(drawings.first), std::move(drawings.second)}});
}

void Declaration::read_equipment(py::handle given) {
  equipment = {
      .pieces = FixedList<PieceKind, 24>(),
      .symmetry = chosen<Symmetric>(given, "symmetry",
                                    {"in_no_way", "left_to_right", "by_half_turn", "fully"}),
      .facing = chosen<Facing>(given, "facing", {"unrelated", "opposite", "crosswise"}),
      .outline = kept(given.attr("outline")),
      .column_letters = kept(given.attr("column_letters")),
      .numbered_from_top = attribute<bool>(given, "numbered_from_top"),
      .separator = kept(given.attr("separator")),
      .checkered = attribute<bool>(given, "checkered"),
      .background = chosen<View::Background>(given, "background", {"plain", "wood", "felt"})};
  for (const py::handle kind : items_of(given, "pieces", 24)) {
    const int in_hand = bounded(kind, "in_hand", 0, UINT8_MAX);
    equipment.pieces.push_back({kept(kind.attr("name")), kept(kind.attr("letters")),
                                kept(kind.attr("glyph")), in_hand,
                                std::max(in_hand, bounded(kind, "most_in_hand", 0, UINT8_MAX))});
  }
  std::string letters;
  for (const PieceKind& kind : equipment.pieces) letters += kind.letters;
  std::ranges::sort(letters);
  if (const auto twice = std::ranges::adjacent_find(letters); twice != letters.end())
    throw InputError(
        fmt::format("two pieces have the letter {}; give each PieceKind letters of its own",
                    quote(std::string(1, *twice))));
  if (equipment.pieces.size() == 0) throw InputError("'pieces' needs at least one kind");
  for (const py::handle counter : items_of(given, "counters", 8))
    equipment.counters.push_back({kept(counter.attr("name")),
                                  bounded(counter, "most", 1, UINT16_MAX),
                                  attribute<bool>(counter, "is_clock")});
  for (const py::handle prompt : items_of(given, "steps", 8))
    equipment.steps.push_back(kept(prompt));
  for (const py::handle name : items_of(given, "named_moves", 8))
    equipment.named_moves.push_back(kept(name));
}

void Declaration::read_hooks() {
  const py::object defaults = py::module_::import("plyboard").attr("BoardGame");
  const auto own = [&](const char* name) {
    py::object method = python_class.attr(name);
    return method.is(defaults.attr(name)) ? py::object() : method;
  };
  hooks = {own("set_up"),         own("moves"),         own("play"),     own("outcome"),
           own("no_moves"),       own("repetition"),    own("validate"), own("evaluate"),
           own("scores"),         own("is_noisy"),      own("notate"),   own("highlights"),
           own("chance_to_move"), own("chance_weight"), own("dice"),     own("superko_key")};
  if (!hooks.moves) throw InputError("a game needs the method moves(self, moves)");
  if (!hooks.set_up && py::hasattr(python_class, "setup"))
    throw InputError("the pieces of the start are placed by set_up(), with an underscore");
}

}  // namespace ply::python
