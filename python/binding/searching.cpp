// Searchers, the solver and evaluations.

#include <fmt/format.h>
#include <plyboard/detail/tablebases.hpp>
#include <plyboard/toolkit/evaluator.hpp>

#include "binding/bindings.hpp"
#include "binding/python_guide.hpp"
#include "binding/search_root.hpp"
#include "binding/values.hpp"
#include "cli/search_arguments.hpp"
#include "cli/search_output.hpp"
#include "play/clock.hpp"
#include "search/levels.hpp"
#include "search/searcher_options.hpp"
#include "search/solve.hpp"

namespace ply::python {

namespace {

void require_same_game(const Game& game, const Place& place, const char* tool) {
  const GameSetup& other = place.game().setup();
  if (other.game == &game) return;
  const std::string& name = game.info().name;
  throw InputError(
      fmt::format("this {} is for {}, and the state is of {}", tool, name,
                  name == other.info().name ? "another version of it" : other.info().name));
}

py::dict report_fields(const SearchRoot& root, const SearchReport& report) {
  py::list lines;
  for (const Line& line : report.lines) {
    const cli::Json chances = cli::probabilities_json(*Visit(root.turns()), line);
    lines.append(py::dict(py::arg("moves") = root.moves_of(line.moves),
                          py::arg("score") = line.score.hundredths,
                          py::arg("mate") = line.score.mate, py::arg("visits") = line.visits,
                          py::arg("probabilities") = from_json(chances)));
  }
  return py::dict(py::arg("lines") = lines, py::arg("depth") = report.depth,
                  py::arg("nodes") = report.nodes, py::arg("seconds") = seconds(report.elapsed));
}

class SearcherObject {
 public:
  static constexpr auto python_name = py::detail::const_name("Searcher");

  SearcherObject(const Game& game, const std::string& name, const KeyValues& options,
                 const py::object& evaluate)
      : game_(&game) {
    const std::shared_ptr<const Registry> plugins = registry();
    std::unique_ptr<Searcher> made = plugins->create(name, game, options);
    for (const std::string& warning : tablebase_warnings(game, options)) python_log().warn(warning);
    if (!evaluate.is_none()) {
      auto* const guided = dynamic_cast<toolkit::GuidedSearcher*>(made.get());
      if (guided == nullptr)
        throw InputError(name + " cannot take an evaluation from Python; mcts can");
      guide_ = std::make_unique<PythonGuide>(evaluate);
      guided->follow(guide_.get());
    }
    searcher_ = std::move(made);
  }

  void reset(std::uint64_t seed) {
    const InUse in_use(is_in_use_, "this Searcher");
    searcher_->reset(seed);
    random_ = Random(seed);
  }

  py::dict search(const StateObject& given, const py::dict& settings, const py::list& only,
                  const py::object& progress) {
    require_same_game(*game_, given.place, "searcher");
    const SearchRoot root(given.place);
    const std::unique_ptr<State> state = root.turns().clone_state();
    cli::require_move_to_choose(*state);
    const InUse in_use(is_in_use_, "this Searcher");
    SearchLimits limits = checked_limits(*state, settings);
    limits.only = root.allowed_turns(only);
    SearchProgress tell;
    if (!progress.is_none()) {
      tell = [&](const SearchReport& so_far) {
        in_python_on(Caller::current(), [&] { progress(report_fields(root, so_far)); });
      };
    }
    SearchReport report;
    run_long([&](const std::stop_token& stop) {
      if (guide_) guide_->call_on(Caller::current());
      try {
        report = searcher_->search(*state, limits, stop, tell);
      } catch (...) {
        searcher_->reset(random_.next());  // it may have been left with half a tree
        throw;
      }
    });
    return report_fields(root, report);
  }

 private:
  SearchLimits checked_limits(const State& state, const py::dict& settings) {
    OptionSpecs specs = limit_options();
    specs.push_back(
        {.name = "lines", .kind = OptionKind::integer, .fallback = "1", .min = 1, .max = 100'000});
    specs.push_back({.name = "level", .kind = OptionKind::integer, .max = full_strength});
    const Options options = read_options(setting_from(settings), specs, "search");
    SearchLimits limits = limits_from(options);
    limits.lines = static_cast<int>(options.integer("lines"));
    if (options.has("level"))
      limit_to_level(limits, static_cast<int>(options.integer("level")), state, random_);
    ensure_limited(limits);
    return limits;
  }

  const Game* game_;
  std::unique_ptr<PythonGuide> guide_;
  std::unique_ptr<Searcher> searcher_;
  Random random_{0};
  bool is_in_use_ = false;
};

py::dict solve_state(const StateObject& given, const py::dict& settings) {
  const OptionSpecs specs{{.name = "seconds", .kind = OptionKind::number},
                          hash_option(""),
                          threads_option(""),
                          tablebases_option(),
                          {.name = "all", .kind = OptionKind::flag, .fallback = "false"}};
  const Options options = read_options(setting_from(settings), specs, "solve");
  SolveLimits limits;
  if (options.has("hash")) limits.mebibytes = options.integer("hash");
  if (options.has("seconds")) limits.time = from_seconds(options.number("seconds"));
  const std::unique_ptr<State> state = given.place.clone_in_turns();
  if (options.has("threads")) limits.threads = static_cast<int>(options.integer("threads"));
  limits.every_move = options.flag("all");
  const std::unique_ptr<detail::Tablebases> tables =
      options.has("tablebases") ? state->game().tablebases(options.text("tablebases")) : nullptr;
  limits.tablebases = tables.get();
  const SearchRoot root(given.place);
  Solution solution;
  run_long([&](const std::stop_token& stop) { solution = solve(*state, limits, stop, {}); });
  const auto fields = [&root](const ExactValue& value, std::optional<Move> move) {
    return py::dict(
        py::arg("value") = name_of(value.verdict), py::arg("plies") = value.plies,
        py::arg("margin") = value.margin,
        py::arg("move") = move ? py::cast(root.moves_of({&*move, 1}).front()) : py::none());
  };
  py::list moves;
  for (const auto& [move, value] : solution.moves) moves.append(fields(value, move));
  return py::dict(**fields(solution, solution.move), py::arg("nodes") = solution.nodes,
                  py::arg("seconds") = seconds(solution.elapsed),
                  py::arg("table") = from_json(cli::table_json(solution.table)),
                  py::arg("moves") = moves);
}

struct EvaluatorObject {
  static constexpr auto python_name = py::detail::const_name("Evaluator");

  const Game* game;
  toolkit::Evaluator evaluator;
  bool is_in_use = false;

  template <class Ask>
  auto about(const Place& place, const Ask& ask) {
    require_same_game(*game, place, "evaluator");
    const InUse in_use(is_in_use, "this Evaluator");
    const Visit state(place);
    evaluator.begin(*state);
    return ask(*state);
  }

  std::optional<double> value(const Place& place) {
    return about(place, [this](const State& state) { return evaluator.value(state); });
  }

  std::vector<double> priors(const Place& place) {
    return about(place, [&](State& state) {
      if (state.outcome()) return std::vector<double>{};
      if (state.ability<ability::Steps>() != nullptr && !place.goes_by_steps())
        throw InputError("priors are for single steps; use state.in_steps()");
      return evaluator.priors(state);
    });
  }
};

}  // namespace

void bind_searching(py::module_& module) {
  NativeClass<SearcherObject>(module, "The inside of `plyboard.Searcher`.")
      .static_method(
          "of",
          [](const GameObject& game, const std::string& name, const py::dict& options,
             const py::object& evaluate) {
            return SearcherObject(*game.setup().game, name, key_values_from(options), evaluate);
          },
          py::arg("game"), py::arg("name"), py::arg("options"), py::arg("evaluate"))
      .method(
          "reset", [](SearcherObject& self, std::uint64_t seed) { self.reset(seed); },
          py::arg("seed"))
      .method(
          "search",
          [](SearcherObject& self, const StateObject& state, const py::dict& limits,
             const py::list& only,
             const py::object& progress) { return self.search(state, limits, only, progress); },
          py::arg("state"), py::arg("limits"), py::arg("only"), py::arg("progress"));
  NativeClass<EvaluatorObject>(module, "The inside of `plyboard.Evaluator`.")
      .static_method(
          "of",
          [](const GameObject& game, const std::string& weights) {
            return EvaluatorObject{game.setup().game, {*game.setup().game, weights}};
          },
          py::arg("game"), py::arg("weights"))
      .method(
          "value",
          [](EvaluatorObject& self, const StateObject& state) {
            return self.value(Place(state.place));
          },
          py::arg("state"))
      .method(
          "priors",
          [](EvaluatorObject& self, const StateObject& state) {
            return self.priors(Place(state.place));
          },
          py::arg("state"));
  module.def("solve", solve_state, py::arg("state"), py::arg("limits"));
}

}  // namespace ply::python
