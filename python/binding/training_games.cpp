// A training run's packed games, as arrays.

#include <cmath>

#include "base/scratch_folder.hpp"
#include "base/unicode.hpp"
#include "binding/arrays.hpp"
#include "binding/bindings.hpp"
#include "learn/packed_games.hpp"

namespace ply::python {

namespace {

struct PackedFile {
  static constexpr auto python_name = py::detail::const_name("PackedFile");
  ChosenGame* game;
  std::vector<PackedBlock> blocks{};
  std::shared_ptr<ScratchFolder> scratch{};  ///< that holds the file, if it had to be made
};

// A generation's games stay in the store of its batch until the next generation needs them.
PackedFile open_packed(const std::filesystem::path& path, const GameObject& game) {
  PackedFile opened{game.chosen};
  std::filesystem::path file = is_directory(path) ? path / "games.packed" : path;
  if (is_directory(path) && !exists(file)) {
    opened.scratch = std::make_shared<ScratchFolder>();
    file = opened.scratch->path() / "games.packed";
    run_long([&](const std::stop_token& /*stop*/) { gather_packed_games(path, file); });
  }
  if (!exists(file)) throw InputError(printable(path.string()), "there are no packed games here");
  opened.blocks = blocks_in(file);
  return opened;
}

constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

/// The arrays of one game, with a row for each step that a side chose.
class Unpacker {
 public:
  Unpacker(ChosenGame& game, std::size_t rows)
      : inputs_(game.inputs()),
        numbering_(game.numbering()),
        features_(rows, inputs_.features.size),
        masks_(rows, numbering_.size()),
        visits_(rows, numbering_.size()),
        to_move_(rows),
        steps_(rows),
        scores_(rows),
        values_(rows) {}

  /// `finding` is null if the search left none.
  void add(const State& state, std::uint16_t place, std::int16_t score,
           const PackedFinding* finding) {
    const std::vector<int> numbers = numbering_.numbers(state);
    write_features(state, state.to_move(), inputs_, features_[row_]);
    for (const int number : numbers) masks_[row_][number] = true;
    *to_move_[row_] = static_cast<std::int8_t>(state.to_move());
    *steps_[row_] = numbers[place];
    *scores_[row_] = score == PackedGame::no_score ? unknown : static_cast<float>(score);
    *values_[row_] = finding != nullptr ? static_cast<float>(finding->value) : unknown;
    for (std::size_t at = 0; finding != nullptr && at + 1 < finding->choices.size(); at += 2)
      visits_[row_][numbers.at(finding->choices[at])] = finding->choices[at + 1];
    ++row_;
  }

  py::dict arrays() const {
    return py::dict(py::arg("features") = features_.array(),
                    py::arg("legal_masks") = masks_.array(), py::arg("visits") = visits_.array(),
                    py::arg("to_move") = to_move_.array(), py::arg("steps") = steps_.array(),
                    py::arg("scores") = scores_.array(), py::arg("values") = values_.array());
  }

 private:
  const Inputs& inputs_;
  const StepNumbering& numbering_;
  Rows<float> features_;
  Rows<bool> masks_;
  Rows<std::uint16_t> visits_;
  Rows<std::int8_t> to_move_;
  Rows<std::int32_t> steps_;
  Rows<float> scores_;
  Rows<float> values_;
  std::size_t row_ = 0;
};

py::dict unpack_game(ChosenGame& game, const PackedGame& packed) {
  std::unique_ptr<State> state = packed.replay(game.setup());
  std::size_t rows = 0;
  std::size_t opening = 0;
  while (!state->history().empty()) {
    state->pop();
    if (state->chance_to_move()) continue;
    ++rows;
    if (state->history().size() < packed.opening) ++opening;
  }
  const std::vector<PackedFinding> findings = packed.unpack_findings();
  std::map<std::size_t, const PackedFinding*> by_step;
  for (const PackedFinding& finding : findings) {
    if (finding.path.empty()) by_step[finding.step] = &finding;
  }
  Unpacker unpacker(game, rows);
  for (std::size_t step = 0; step < packed.steps.size(); ++step) {
    if (!state->chance_to_move())
      unpacker.add(*state, packed.steps[step], packed.scores[step], by_step[step]);
    state->push(state->moves()[packed.steps[step]]);
  }
  py::dict fields = unpacker.arrays();
  fields["opening"] = opening;
  fields["points"] = packed.points;
  fields["margin"] = packed.margin;
  return fields;
}

py::list read_block(const PackedFile& file, std::size_t index) {
  const PackedBlock& block = file.blocks.at(index);
  py::list games;
  for (const PackedGame& packed : block.read())
    games.append(
        located(printable(block.file.string()), [&] { return unpack_game(*file.game, packed); }));
  return games;
}

}  // namespace

void bind_training_games(py::module_& module) {
  NativeClass<PackedFile>(module, "The inside of `plyboard.read_packed()`.")
      .static_method("open", open_packed, py::arg("path"), py::arg("game"))
      .method("__len__", [](const PackedFile& file) { return file.blocks.size(); })
      .method("read_block", read_block, py::arg("index"));
}

}  // namespace ply::python
