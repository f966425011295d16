#include "binding/states.hpp"

#include <fmt/format.h>
#include <plyboard/abilities/steps.hpp>

#include "binding/arrays.hpp"
#include "binding/values.hpp"
#include "game/result.hpp"
#include "terminal/board.hpp"
#include "web/drawing.hpp"

namespace ply::python {

namespace {

std::string token_of(const MoveObject& move) { return Visit(move.place)->token(move.move); }
std::string notation_of(const MoveObject& move) { return Visit(move.place)->notate(move.move); }

bool are_equal(const MoveObject& one, const MoveObject& other) {
  if (one.place.is_same_as(other.place)) return one.move == other.move;
  return one.place.game().setup().game == other.place.game().setup().game &&
         token_of(one) == token_of(other);
}

/// Its place among the legal moves.
std::size_t index_of(const State& state, Move move) {
  return std::ranges::find(state.moves(), move) - state.moves().begin();
}

int number_of(const MoveObject& move) {
  const StepNumbering& numbering = numbering_at(move.place);
  const Visit state(move.place);
  if (index_of(*state, move.move) == state->moves().size())
    throw InputError("a null move has no number");
  return numbering.numbers(*state)[index_of(*state, move.move)];
}

void bind_move(py::module_& module) {
  NativeClass<MoveObject>(
      module,
      "A move in one position. Two are equal if their tokens are. `str()` gives its notation.")
      .property("token", token_of, "Its spelling for programs, without spaces, such as `g1f3`.")
      .property("notation", notation_of, "Its spelling for people, such as `Nf3`.")
      .property("number", number_of, "Its place in `State.legal_mask()`.")
      .property(
          "weight",
          [](const MoveObject& move) {
            const Visit state(move.place);
            return state->chance_to_move() ? std::optional(state->chance_weight(move.move))
                                           : std::nullopt;
          },
          "For a roll, how likely it is beside the others; None for any other move.")
      .method("__eq__", are_equal, py::is_operator())
      .method("__hash__", [](const MoveObject& move) { return py::hash(py::str(token_of(move))); })
      .method("__reduce__",
              [](const MoveObject& move) {
                return py::make_tuple(py::module_::import("plyboard._games").attr("unpickle_move"),
                                      py::make_tuple(StateObject{move.place}, token_of(move)));
              })
      .method("__deepcopy__",
              [](const MoveObject& move, const py::object& /*memo*/) { return move; })
      .method("__str__", notation_of)
      .method("__repr__",
              [](const MoveObject& move) { return fmt::format("<Move {}>", notation_of(move)); });
}

py::list legal_moves(const StateObject& self) {
  const Place place = self.place;
  const Visit state(place);
  const MoveSpan moves = state->outcome() ? MoveSpan{} : state->moves();
  py::list list(moves.size());
  for (py::ssize_t at = 0; const Move move : moves)
    PyList_SET_ITEM(list.ptr(), at++, NativeClass<MoveObject>::make({place, move}).release().ptr());
  return list;
}

/// Records of analysis have them, as `--`.
bool is_allowed_null(const Place& place, py::handle given) {
  const MoveObject* const move = NativeClass<MoveObject>::value_in(given);
  const auto is_spelt = [given](const char* text) {
    return py::isinstance<py::str>(given) && given.equal(py::str(text));
  };
  const bool is_null =
      move != nullptr ? move->move == null_move : is_spelt("--") || is_spelt("0000");
  return is_null && place.clone_state()->push_null();
}

bool are_alike(const StateObject& one, const StateObject& other) {
  const auto facts = [](const Place& place) {
    const Visit state(place);
    return std::tuple(&place.game(), state->hash(), is_mid_turn(*state) ? "" : state->text());
  };
  return facts(Place(one.place)) == facts(Place(other.place));
}

void push(StateObject& self, const py::object& given) {
  const Place place = self.place;
  Place next = place.after(is_allowed_null(place, given) ? null_move : legal_move(place, given));
  const Visit played(next);
  self.place = std::move(next);
}

MoveObject pop(StateObject& self) {
  if (self.place.plies() == 0) throw py::index_error("there is no move to take back");
  const Move last = self.place.last_move();
  self.place = self.place.before();
  return {self.place, last};
}

std::vector<MoveObject> history_of(const StateObject& self) {
  std::vector<MoveObject> moves;
  for (Place place = self.place; place.plies() > 0; place = place.before())
    moves.push_back({place.before(), place.last_move()});
  std::ranges::reverse(moves);
  return moves;
}

GameResult result_of(const StateObject& self) { return GameResult::of(*Visit(self.place)); }

std::string text_of(const StateObject& self) {
  const Visit state(self.place);
  if (is_mid_turn(*state)) throw InputError("a position in the middle of a turn has no text");
  return state->text();
}

MoveObject move_numbered(const StateObject& self, std::int64_t number) {
  const Place place = self.place;
  const StepNumbering& numbering = numbering_at(place);
  return {place, step_numbered(*Visit(place), numbering, number)};
}

StateObject in_steps(const StateObject& self) {
  return {Place::at_end_of(step_by_step(*Visit(self.place)), Place::Pace::steps)};
}

// The game's own count cannot be stopped, so it is given only the last few plies.
std::uint64_t count_sequences(State& state, int depth, const std::stop_token& stop) {
  constexpr int plies_at_once = 2;
  if (depth <= plies_at_once) return state.perft(depth);
  std::uint64_t total = 0;
  for (const Move move : state.moves()) {
    if (stop.stop_requested()) break;
    state.push(move);
    total += count_sequences(state, depth - 1, stop);
    state.pop();
  }
  return total;
}

std::uint64_t perft(const StateObject& self, int depth) {
  constexpr int deepest = 100;
  if (depth < 0 || depth > deepest)
    throw InputError(fmt::format("the depth must be from 0 to {}", deepest));
  const std::unique_ptr<State> state = self.place.clone_in_turns();
  std::uint64_t total = 0;
  run_long([&](const std::stop_token& stop) { total = count_sequences(*state, depth, stop); });
  return total;
}

py::object view_of(const StateObject& self) {
  const Visit state(self.place);
  cli::Json view = web::view_json(state->view());
  view["last_move"] = terminal::cells_of_last_move(*state);
  return from_json(view);
}

py::tuple pickled(const StateObject& self) {
  const Place place = self.place;
  std::vector<std::string> tokens;
  for (const MoveObject& move : history_of({place})) tokens.push_back(token_of(move));
  return py::make_tuple(
      py::module_::import("plyboard._games").attr("unpickle_state"),
      py::make_tuple(GameObject{&place.game()}, rewound(*place.clone_state())->standard_text(),
                     place.goes_by_steps(), tokens));
}

std::string drawing_of(const StateObject& self) {
  const Visit state(self.place);
  return terminal::draw_board(state->view(), state->game().info(), {});
}

std::string summary_of(const StateObject& self) {
  const Visit state(self.place);
  return fmt::format("<State {}: {}>", state->game().info().name,
                     is_mid_turn(*state) ? "in mid-turn" : state->text());
}

void bind_state_moves(NativeClass<StateObject>& type) {
  const auto copy = [](const StateObject& self) { return StateObject{self.place.independent()}; };
  type.method("legal_moves", legal_moves,
              "The legal moves, or the possible rolls. There are none once the game is over.")
      .method("push", push, py::arg("move"),
              "Plays a Move, or a move in any spelling. It may go on past a draw by rule, as "
              "records do.")
      .method("pop", pop, "Takes back the last move, and returns it.")
      .method(
          "parse_move",
          [](const StateObject& self, const py::str& text) {
            const Place place = self.place;
            return MoveObject{place, legal_move(place, text)};
          },
          py::arg("text"), "The legal move that a text spells, without playing it.")
      .method("history", history_of, "The moves that have been played.")
      .method("copy", copy, "Another state, with the same history.")
      .method("__copy__", copy)
      .method("__deepcopy__",
              [copy](const StateObject& self, const py::object& /*memo*/) { return copy(self); })
      .method("__reduce__", pickled)
      .method("__eq__", are_alike, py::is_operator())
      .method("in_steps", in_steps,
              "A copy whose moves are single steps, such as an amazon's move and then its arrow.")
      .method(
          "in_turns",
          [](const StateObject& self) {
            return StateObject{Place::at_end_of(self.place.clone_in_turns())};
          },
          "A copy whose moves are whole turns.")
      .method("move_numbered", move_numbered, py::arg("number"),
              "The legal step with that place in `legal_mask()`.")
      .method("perft", perft, py::arg("depth"),
              "Counts the sequences of that many moves, ignoring draws by rule.");
}

void bind_state_facts(NativeClass<StateObject>& type) {
  type.property("game", [](const StateObject& self) { return GameObject{&self.place.game()}; })
      .property(
          "to_move",
          [](const StateObject& self) { return static_cast<int>(Visit(self.place)->to_move()); },
          "0 or 1. Sides need not alternate. Before a roll, it is the side that rolls.")
      .property(
          "chance_to_move",
          [](const StateObject& self) { return Visit(self.place)->chance_to_move(); },
          "Whether the next move is a roll.")
      .property(
          "mid_turn", [](const StateObject& self) { return is_mid_turn(*Visit(self.place)); },
          "Whether the last step has left its turn unfinished.")
      .property(
          "result", [](const StateObject& self) { return result_of(self).marker(); },
          "`*` until the end, and then `1-0`, `0-1` or `1/2-1/2`.")
      .property(
          "winner",
          [](const StateObject& self) {
            const std::optional<Side> winner = result_of(self).winner;
            return winner ? std::optional(static_cast<int>(*winner)) : std::nullopt;
          },
          "0 or 1; None in a draw, and until the end.")
      .property(
          "points", [](const StateObject& self) { return result_of(self).points; },
          "What the winner gains, such as 2 for a gammon.")
      .property(
          "margin", [](const StateObject& self) { return result_of(self).margin; },
          "Side 0's final lead, in a game that ends with a score; otherwise None.")
      .property(
          "reason",
          [](const StateObject& self) {
            const GameResult result = result_of(self);
            return result.finished() ? std::optional(result.reason) : std::nullopt;
          },
          "Why the game ended, such as `checkmate`; None until then.")
      .method("text", text_of, "The position in the game's own text, which `Game.parse()` reads.")
      .method(
          "key", [](const StateObject& self) { return Visit(self.place)->hash(); },
          "A 64-bit hash of the position, without its history.")
      .method(
          "features", features_of, py::arg("side") = py::none(),
          "What a network sees, as float32 zeros and ones, from the mover's seat or from `side`'s.")
      .method("legal_mask", legal_mask_of,
              "A bool for each of the game's `step_count` numbers, true for the legal steps.")
      .method("view", view_of,
              "The cells, pieces, lines and labels, for drawing the position yourself.")
      .method("__str__", drawing_of)
      .method("__repr__", summary_of);
  for (const char* name : {"svg", "_repr_svg_"}) {
    type.method(
        name,
        [](const StateObject& self) {
          return py::module_::import("plyboard._svg").attr("draw")(self);
        },
        "The position as an SVG document. A notebook shows this.");
  }
}

}  // namespace

Move legal_move(const Place& place, py::handle given) {
  const MoveObject* const move = NativeClass<MoveObject>::value_in(given);
  if (move != nullptr && move->move != null_move && move->place.is_same_as(place))
    return move->move;
  if (move == nullptr && !py::isinstance<py::str>(given))
    throw py::type_error(
        fmt::format("a move is a Move or a str, not {}", Py_TYPE(given.ptr())->tp_name));
  const Game& game = *place.game().setup().game;
  if (move != nullptr && move->place.game().setup().game != &game)
    throw InputError(fmt::format("this is a move of {}, not of {}",
                                 move->place.game().setup().info().name, game.info().name));
  // The same bits may mean another move in another position.
  const std::string text = move != nullptr ? token_of(*move) : std::string(py::str(given));
  const Visit state(place);
  return state->moves().empty() ? parse_next_move(*state, text) : state->parse_move(text);
}

std::vector<MoveObject> moves_from(Place place, MoveSpan line) {
  std::vector<MoveObject> moves;
  for (const Move move : line) moves.push_back({std::exchange(place, place.after(move)), move});
  return moves;
}

void bind_states(py::module_& module) {
  bind_move(module);
  NativeClass<StateObject> type(
      module, "A game in progress, with its history. `Game.start()` and `Game.parse()` give one.");
  bind_state_moves(type);
  bind_state_facts(type);
  NativeClass<StateObject>::type.attr("__hash__") = py::none();  // as it changes
}

}  // namespace ply::python
