#include "binding/records.hpp"

#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "binding/bindings.hpp"
#include "binding/values.hpp"
#include "cli/record_json.hpp"
#include "record/file_format.hpp"
#include "record/game_file.hpp"
#include "record/gathered_games.hpp"

namespace ply::python {

namespace {

struct RecordFile {
  static constexpr auto python_name = py::detail::const_name("RecordFile");
  std::unique_ptr<GameFile> games;
  bool is_in_use = false;
};

std::vector<const Game*> all_games() {
  std::vector<const Game*> games;
  for (const std::shared_ptr<const Registry> plugins = registry();
       const auto& [name, game] : plugins->games())
    games.push_back(game);
  return games;
}

RecordFile open_records(LineReader lines, const std::optional<GameObject>& named) {
  const auto usual = [named](const Game& game) { return named ? named->setup() : set_up(game); };
  GameFile::Settings settings{
      .recognition = {named ? std::vector{named->setup().game} : all_games(), PLYBOARD_DEFAULT_GAME,
                      "choose one with game=", usual},
      .game = named ? named->setup().game : nullptr,
      .set_up = usual};
  return {std::make_unique<GameFile>(std::move(lines), std::move(settings), python_log())};
}

/// None at the end of the file, and the message for a game that is bad.
std::optional<std::variant<std::string, RecordObject>> next_record(RecordFile& file) {
  const InUse in_use(file.is_in_use, "this file of records");
  std::optional<FileGame> game = file.games->next();
  if (!game) return std::nullopt;
  if (game->error) return printable(game->error->what());
  return RecordObject{std::move(game->record), Place::at_end_of(std::move(game->played->state))};
}

RecordObject record_of(const StateObject& given) {
  std::unique_ptr<State> state = given.place.clone_in_turns();
  Record record = record_so_far(*state);
  if (const GameResult result = GameResult::of(*state); result.finished())
    conclude(record, state->game().info(), result);
  return {std::move(record), Place::at_end_of(std::move(state))};
}

/// A copy with these tags in place of its own, and with any of the usual ones that they lack.
Record with_tags(const RecordObject& self, const py::dict& tags) {
  Record record = self.record;
  const KeyValues given = key_values_from(tags);
  std::erase_if(record.tags, [&](const Tag& tag) {
    return std::ranges::count(given, tag.name, &KeyValues::value_type::first) == 0;
  });
  for (const auto& [name, value] : given) {
    if (name.empty() || lower_case(name).find_first_not_of(
                            "abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
      if (self.record.find(name) == nullptr)
        throw InputError(quote(name) + " will not do as a tag's name: use letters, digits and _");
    }
    record.set(name, value);
  }
  if (const Tag* result = record.find("Result"); result != nullptr) {
    constexpr std::array markers{"*", "1-0", "0-1", "1/2-1/2"};
    if (std::ranges::count(markers, result->value) > 0) record.result = result->value;
  }
  GameSetup setup = self.end.game().setup();
  setup.position = rewound(*self.end.clone_state())->standard_text();
  complete_tags(record, setup);
  return record;
}

std::string record_text(const RecordObject& self, const py::dict& tags) {
  return write_record(with_tags(self, tags));
}

void append_records(const std::filesystem::path& path, const py::iterable& tagged) {
  require_record_file(path, all_games());
  GatheredGames gathered(path);
  for (const py::handle item : tagged) {
    const auto [record, tags] = item.cast<std::pair<RecordObject, py::dict>>();
    gathered.add(with_tags(record, tags), *record.end.game().setup().game);
  }
  run_long([&](const std::stop_token& /*stop*/) { gathered.append_to_file(); });
}

}  // namespace

Record record_so_far(const State& state) {
  const std::unique_ptr<State> replayed = rewound(state);
  Record record = begin_record({&state.game(), state.options()}, *replayed);
  for (const Move move : state.history()) {
    append_move(record, *replayed, move);
    replayed->push(move);
  }
  return record;
}

void bind_records(py::module_& module) {
  NativeClass<RecordObject>(module, "The inside of `plyboard.Record`.")
      .static_method("of", record_of, py::arg("state"))
      .method("tags",
              [](const RecordObject& self) { return from_json(cli::tags_json(self.record)); })
      .method("result", [](const RecordObject& self) { return self.record.result; })
      .method("notes",
              [](const RecordObject& self) {
                return from_json(cli::moves_json(self.record, *Visit(self.end)));
              })
      .method("end", [](const RecordObject& self) { return StateObject{self.end.independent()}; })
      .method("text", record_text, py::arg("tags"));
  NativeClass<RecordFile>(module, "The inside of `plyboard.read()`.")
      .static_method(
          "open",
          [](const std::filesystem::path& path, const std::optional<GameObject>& game) {
            return open_records(LineReader(path), game);
          },
          py::arg("path"), py::arg("game"))
      .static_method(
          "of_text",
          [](const std::string& text, const std::optional<GameObject>& game) {
            return open_records(LineReader("the text", text), game);
          },
          py::arg("text"), py::arg("game"))
      .method("next", next_record);
  module.def("append_records", append_records, py::arg("path"), py::arg("tagged"));
}

}  // namespace ply::python
