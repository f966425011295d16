#include "learn/packed_games.hpp"

#include <algorithm>
#include <fstream>

#include <boost/crc.hpp>
#include <fmt/core.h>
#include <plyboard/abilities/margin.hpp>
#include <plyboard/abilities/steps.hpp>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "learn/recorded.hpp"
#include "process/serialization.hpp"
#include "record/reader.hpp"
#include "record/replay.hpp"

namespace ply {

void serialize(auto& archive, PackedGame& game) {
  archive(game.start, game.points, game.margin, game.opening, game.steps, game.scores,
          game.end_checksum);
}

namespace {

constexpr std::string_view packed_title = "plyboard-games: 1\n";
constexpr std::size_t games_in_a_block = 32;

struct BlockHeading {
  static constexpr std::size_t size = 16;

  std::uint32_t bytes = 0;
  std::uint32_t games = 0;
  std::uint32_t steps = 0;
  std::uint32_t checksum = 0;

  void serialize(auto& archive) { archive(bytes, games, steps, checksum); }
};

std::uint32_t crc_of(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

[[noreturn]] void refuse_packed(const std::filesystem::path& file, std::int64_t offset) {
  throw InputError(printable(file.string()),
                   fmt::format("these packed games are damaged or cut off at byte {}", offset));
}

/// Empty unless all of them are there.
std::string take_bytes(std::ifstream& stream, std::size_t count) {
  std::string bytes(count, '\0');
  return stream.read(bytes.data(), static_cast<std::streamsize>(count)) ? bytes : "";
}

std::unique_ptr<State> step_by_step(std::unique_ptr<State> state) {
  const auto* steps = state->ability<ability::Steps>();
  return steps != nullptr ? steps->in_steps(*state, {}) : std::move(state);
}

void add_step(PackedGame& packed, State& state, Move step, std::optional<int> score) {
  const auto place = std::ranges::find(state.moves(), step) - state.moves().begin();
  if (place > UINT16_MAX)
    throw InputError("a position has more than 65,535 moves, which is too many to learn from");
  packed.steps.push_back(static_cast<std::uint16_t>(place));
  packed.scores.push_back(static_cast<std::int16_t>(score.value_or(PackedGame::no_score)));
  state.push(step);
}

/// `turns` is at the end of the record, and is left there.
PackedGame pack_game(const Record& record, State& turns, const State& usual_start) {
  PackedGame packed{.points = first_sides_points(record), .end_checksum = crc_of(turns.standard_text())};
  if (const auto* margin = turns.ability<ability::Margin>(); margin != nullptr && turns.outcome())
    packed.margin = static_cast<float>(margin->of(turns));
  const std::vector<Move> moves(turns.history().begin(), turns.history().end());
  while (!turns.history().empty()) turns.pop();
  if (turns.standard_text() != usual_start.standard_text()) packed.start = turns.standard_text();
  const auto* splitter = turns.ability<ability::Steps>();
  const std::unique_ptr<State> steps = step_by_step(turns.clone());
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    std::optional<int> score = recorded_score(record.moves[ply]);
    for (const Move step : splitter != nullptr ? splitter->split(turns, moves[ply]) : std::vector{moves[ply]})
      add_step(packed, *steps, step, std::exchange(score, std::nullopt));
    const std::vector<Note>& notes = record.moves[ply].notes;
    if (!notes.empty() && notes.front().text == "book") packed.opening = packed.steps.size();
    turns.push(moves[ply]);
  }
  return packed;
}

void write_block(AtomicFile& file, const std::vector<PackedGame>& games) {
  const std::string bytes = pack(games);
  BlockHeading heading{.bytes = static_cast<std::uint32_t>(bytes.size()),
                       .games = static_cast<std::uint32_t>(games.size()),
                       .checksum = crc_of(bytes)};
  for (const PackedGame& game : games) heading.steps += game.steps.size();
  file.write(pack(heading));
  file.write(bytes);
}

void require_same_rules(const Record& record, const State& played, const GameSetup& game) {
  for (const auto& [name, value] : played.options().values()) {
    if (!changes_rules(name) || (game.options.has(name) && game.options.text(name) == value.text)) continue;
    throw InputError(record.place(record.first_line),
                     fmt::format("this game does not fit: it has the option {} at {}", quote(name), quote(value.text)));
  }
}

}  // namespace

std::unique_ptr<State> PackedGame::replay(const GameSetup& game) const {
  Warnings ignored;
  std::unique_ptr<State> state = step_by_step(
      start.empty() ? game.game->start(game.options) : game.game->parse(start, game.options, ignored));
  for (const std::uint16_t place : steps) {
    if (place >= state->moves().size()) break;
    state->push(state->moves()[place]);
  }
  const auto* stepwise = state->ability<ability::Steps>();
  if (state->history().size() != scores.size() || (stepwise != nullptr && stepwise->is_mid_turn(*state)) ||
      crc_of(state->standard_text()) != end_checksum)
    throw InputError(game.info().name + " no longer lists its moves as it did for these games; delete this file to go on without them");
  return state;
}

std::vector<PackedGame> PackedBlock::read() const {
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(offset);
  std::string packed = take_bytes(stream, bytes);
  if (packed.empty() || crc_of(packed) != checksum) refuse_packed(file, offset);
  return unpacked<std::vector<PackedGame>>(std::move(packed));
}

std::vector<PackedBlock> blocks_in(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (take_bytes(stream, packed_title.size()) != packed_title)
    throw InputError(printable(file.string()), "this is not a file of packed games in format 1");
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(file));
  std::vector<PackedBlock> blocks;
  std::int64_t games = 0;
  for (std::int64_t at = stream.tellg(); at < size; stream.seekg(at)) {
    std::string bytes = take_bytes(stream, BlockHeading::size);
    if (bytes.empty()) refuse_packed(file, at);
    const auto heading = unpacked<BlockHeading>(std::move(bytes));
    const std::int64_t offset = stream.tellg();
    if (offset + heading.bytes > size) refuse_packed(file, at);
    blocks.push_back({file, offset, games, heading.bytes, heading.steps, heading.checksum});
    games += heading.games;
    at = offset + heading.bytes;
  }
  return blocks;
}

bool pack_games(const std::filesystem::path& records, const GameSetup& game,
                const std::filesystem::path& file, const std::function<bool()>& keep_going) {
  const std::unique_ptr<State> usual_start = game.game->start(game.options);
  RecordReader reader(LineReader(records), *game.game);
  AtomicFile packed(file);
  packed.write(packed_title);
  std::vector<PackedGame> block;
  while (std::optional<Record> record = reader.next()) {
    if (!was_played_out(*record)) continue;
    Warnings ignored;
    const Replay played = replay(*record, game, ignored, Spelling::as_written);
    if (std::ranges::count(played.state->history(), null_move) > 0) continue;
    require_same_rules(*record, *played.state, game);
    block.push_back(pack_game(*record, *played.state, *usual_start));
    if (block.size() < games_in_a_block) continue;
    write_block(packed, std::exchange(block, {}));
    if (!keep_going()) return false;
  }
  if (!block.empty()) write_block(packed, block);
  packed.commit();
  return true;
}

}  // namespace ply
