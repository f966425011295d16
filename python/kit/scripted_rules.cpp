#include "kit/scripted_rules.hpp"

#include <cmath>
#include <set>

#include "binding/calls.hpp"
#include "binding/values.hpp"

namespace ply::python {

namespace {

/// Guarded by the GIL.
std::deque<Rulebook>& rulebooks() {
  static auto* const all = new std::deque<Rulebook>;
  return *all;
}

constexpr const char* rulebook_option = "rulebook";

/// None is the bits of a move, which stand for playing that.
enum Question : std::uint64_t { about_moves = std::uint64_t{1} << 32, about_outcome, about_chance };

/// An Outcome only points to its reason. With the GIL.
std::string_view kept_reason(std::string reason) {
  static auto* const reasons = new std::set<std::string>;
  return *reasons->insert(std::move(reason)).first;
}

using OutcomeFields = std::tuple<std::optional<int>, std::string, int>;

Outcome outcome_from(py::handle hook, const py::object& result, const char* wanted) {
  constexpr int most_points = 100;
  auto [winner, reason, points] = result_as<OutcomeFields>(hook, result, wanted);
  if (!winner) return Outcome::draw(kept_reason(std::move(reason)));
  if ((*winner != 0 && *winner != 1) || points < 1 || points > most_points)
    refuse_result(hook, result, "a win for side 0 or 1, of 1 to 100 points");
  return Outcome::win(static_cast<Side>(*winner), kept_reason(std::move(reason)), points);
}

double number_from(py::handle hook, const py::object& result) {
  py::detail::make_caster<double> number;
  if (!number.load(result, true) || !std::isfinite(static_cast<double>(number)))
    refuse_result(hook, result, "finite numbers");
  return number;
}

}  // namespace

const Rulebook& Rulebook::make(const Declaration& game, const Options& options) {
  Geometry geometry(game.plan_for(options), game.equipment);
  if (geometry.layout().feature_set().size > FeatureSet::largest)
    throw InputError("the board and its pieces make more features than a network can have");
  py::dict attributes(py::arg("settings") = options_dict(options, game.info.options));
  Options key({{rulebook_option, {std::to_string(rulebooks().size())}}});
  Rulebook& made = rulebooks().emplace_back(
      Rulebook{game, std::move(geometry), std::move(attributes), std::move(key)});
  made.start = std::make_shared<const ScriptedRules>(ScriptedRules::Kit::start(made.key));
  return made;
}

const Rulebook& Rulebook::named_by(const Options& key) {
  const GilHeld gil;
  return rulebooks().at(key.integer(rulebook_option));
}

py::object position_object(const ScriptedRules& rules) {
  const Rulebook& rulebook = rules.board().rulebook();
  py::object position = NativeClass<PositionObject>::make({rules}, rulebook.game.python_class);
  if (PyObject_GenericSetDict(position.ptr(), rulebook.attributes.ptr(), nullptr) != 0)
    throw py::error_already_set();
  return position;
}

template <class T, class... Arguments>
T ScriptedRules::ask(const py::object& hook, const char* wanted, Arguments... arguments) const {
  return in_python(
      [&] { return result_as<T>(hook, hook(position_object(*this), arguments...), wanted); });
}

std::uint64_t ScriptedRules::hash_with_clocks() const {
  std::uint64_t all = hash();
  for (int index = 0; index < board().equipment().counters.size(); ++index)
    all = mix(all, counter(index));
  return all;
}

void ScriptedRules::require_same_as_before(const py::object& hook, std::uint64_t question,
                                           std::uint64_t answer) const {
  const std::uint64_t key = mix(hash_with_clocks(), question);
  auto& answers = board().rulebook().answers;
  const auto [earlier_key, earlier_answer] =
      std::exchange(answers[key % answers.size()], {key, answer});
  if (earlier_key != key || earlier_answer == answer) return;
  PyErr_SetObject(
      PyExc_RuntimeError,
      py::module_::import("plyboard._errors").attr("changed_answer")(hook, text()).ptr());
  throw py::error_already_set();
}

void ScriptedRules::set_up() {
  if (!hooks().set_up) return;
  in_python(
      [this] {
        const py::object self = position_object(*this);
        PositionObject& position = *NativeClass<PositionObject>::value_in(self);
        position.is_setting_up = true;
        hooks().set_up(self);
        position.is_setting_up = false;
        *this = position.rules;
        if (turn_goes_on()) throw InputError("set_up() must not begin a turn");
      },
      Blame::input);
}

void ScriptedRules::moves(MoveList& list) const {
  in_python([&] {
    const py::list listed;
    if (const py::object result = hooks().moves(position_object(*this), listed); !result.is_none())
      refuse_result(hooks().moves, result, "None, and add its moves to the list that it is given");
    std::uint64_t digest = 0;
    for (const py::handle item : listed) {
      const BoardMoveObject* const move = NativeClass<BoardMoveObject>::value_in(item);
      if (move == nullptr || !fits(move->move))
        refuse_result(hooks().moves, item, "a list of this game's BoardMoves");
      list.add(move->move);
      digest = mix(digest, move->move.bits);
    }
    require_same_as_before(hooks().moves, about_moves, digest);
    if (listed.empty() && turn_goes_on())
      refuse_result(hooks().moves, listed, "at least one step in the middle of a turn");
  });
}

bool ScriptedRules::fits(Move packed) const {
  const BoardMove move = BoardMove::of(packed);
  const Equipment& equipment = board().equipment();
  if (move.action == BoardMove::Action::pass) return true;
  if (move.action == BoardMove::Action::named) return move.to < equipment.named_moves.size();
  const bool travels = move.action == BoardMove::Action::move;
  return all().has(move.to) && (!travels || all().has(move.from)) &&
         ((travels && move.kind == BoardMove::same_kind) || move.kind < equipment.pieces.size());
}

void ScriptedRules::play(Move move) {
  if (!hooks().play) return Kit::play(move);
  in_python([&] {
    const py::object self = position_object(*this);
    hooks().play(self, BoardMoveObject{move});
    const ScriptedRules& next = NativeClass<PositionObject>::value_in(self)->rules;
    require_same_as_before(hooks().play, move.bits, next.hash_with_clocks());
    *this = next;
  });
}

std::optional<Outcome> ScriptedRules::outcome() const {
  if (!hooks().outcome) return std::nullopt;
  return in_python([this]() -> std::optional<Outcome> {
    const py::object result = hooks().outcome(position_object(*this));
    require_same_as_before(hooks().outcome, about_outcome, result.is_none() ? 0 : 1);
    if (result.is_none()) return std::nullopt;
    return outcome_from(hooks().outcome, result, "an Outcome or None");
  });
}

Outcome ScriptedRules::no_moves() const {
  if (!hooks().no_moves) return Outcome::win(waiting(), "no legal move");
  return in_python([this] {
    return outcome_from(hooks().no_moves, hooks().no_moves(position_object(*this)), "an Outcome");
  });
}

Repetition ScriptedRules::repetition() const {
  const py::object& hook = hooks().repetition;
  if (!hook) return {};
  return in_python([&] {
    constexpr int widest = 1'000'000;
    const py::object result = hook(position_object(*this));
    const auto [window, times, ending] =
        result_as<std::tuple<int, int, py::object>>(hook, result, "a Repetition");
    if (window < 0 || times < 2)
      refuse_result(hook, result, "a window from 0 up, and at least 2 times");
    return Repetition{std::min(window, widest), times,
                      outcome_from(hook, ending, "a Repetition with an Outcome")};
  });
}

void ScriptedRules::validate() const {
  if (hooks().validate)
    in_python([this] { hooks().validate(position_object(*this)); }, Blame::input);
}

int ScriptedRules::evaluate() const {
  if (!hooks().evaluate) return 0;
  constexpr double most = 30'000;
  const double score = in_python(
      [this] { return number_from(hooks().evaluate, hooks().evaluate(position_object(*this))); });
  return static_cast<int>(std::lround(std::clamp(score, -most, most)));
}

PerSide<double> ScriptedRules::scores() const {
  const py::object& hook = hooks().scores;
  if (!hook) return {};
  return in_python([&] {
    const auto [one, other] = result_as<std::pair<py::object, py::object>>(
        hook, hook(position_object(*this)), "a score for each side");
    return PerSide<double>{number_from(hook, one), number_from(hook, other)};
  });
}

// As in C++, a game with a play() of its own has no noisy moves unless it names them.
bool ScriptedRules::is_noisy(Move move) const {
  if (!hooks().is_noisy) return !hooks().play && captures(move);
  return in_python([&] {
    return static_cast<bool>(
        py::bool_(hooks().is_noisy(position_object(*this), BoardMoveObject{move})));
  });
}

void ScriptedRules::noisy_moves(MoveList& list) const {
  if (hooks().is_noisy || !hooks().play) Kit::noisy_moves(list);
}

std::string ScriptedRules::notate(Move move) const {
  return hooks().notate ? ask<std::string>(hooks().notate, "a str", BoardMoveObject{move})
                        : Kit::notate(move);
}

ScriptedRules::Cells ScriptedRules::highlights() const {
  return hooks().highlights ? ask<CellsObject>(hooks().highlights, "Cells").cells : Cells{};
}

View ScriptedRules::view() const {
  View drawn = Kit::view();
  if (hooks().dice) drawn.dice = ask<std::vector<int>>(hooks().dice, "a list of numbers");
  return drawn;
}

bool ScriptedRules::rolls_next() const {
  return in_python([this] {
    const bool rolls = py::bool_(hooks().chance_to_move(position_object(*this)));
    require_same_as_before(hooks().chance_to_move, about_chance, rolls ? 1 : 0);
    return rolls;
  });
}

int ScriptedRules::weight_of_roll(Move move) const {
  const py::object& hook = hooks().chance_weight;
  if (!hook) return 1;
  constexpr int heaviest = 10'000;
  const int weight = ask<int>(hook, "a whole number", BoardMoveObject{move});
  if (weight < 1 || weight > heaviest)
    in_python([&] { refuse_result(hook, py::int_(weight), "a number from 1 to 10,000"); });
  return weight;
}

std::uint64_t ScriptedRules::key_for_superko() const {
  return in_python([this] {
    const py::object& hook = hooks().superko_key;
    const py::object key = hook(position_object(*this));
    if (!py::isinstance<py::int_>(key)) refuse_result(hook, key, "a whole number");
    return std::uint64_t{PyLong_AsUnsignedLongLongMask(key.ptr())};
  });
}

}  // namespace ply::python
