#include "learn/packed_games.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "learn/recorded.hpp"
#include "match/store.hpp"
#include "process/serialization.hpp"
#include "record/reader.hpp"
#include "record/replay.hpp"

namespace ply {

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

[[noreturn]] void refuse_packed(const std::filesystem::path& file, std::int64_t offset) {
  throw InputError(printable(file.string()),
                   fmt::format("these packed games are damaged or cut off at byte {}", offset));
}

/// Empty unless all of them are there.
std::string take_bytes(std::ifstream& stream, std::size_t count) {
  std::string bytes(count, '\0');
  return stream.read(bytes.data(), static_cast<std::streamsize>(count)) ? bytes : "";
}

/// `turns` is at the end of the record, and is left there.
PackedGame pack_record(const Record& record, State& turns, const GameSetup& game) {
  const std::vector<Move> moves(turns.history().begin(), turns.history().end());
  while (!turns.history().empty()) turns.pop();
  GamePacker packer(game, turns);
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    packer.add_turn(turns, moves[ply], recorded_score(record.moves[ply]));
    const std::vector<Note>& notes = record.moves[ply].notes;
    if (!notes.empty() && notes.front().text == "book") packer.end_opening();
    turns.push(moves[ply]);
  }
  return std::move(packer).finish(turns, first_sides_points(record));
}

/// The file appears whole, or not at all.
class PackedWriter {
 public:
  explicit PackedWriter(const std::filesystem::path& file) : file_(file) {
    file_.write(packed_title);
  }

  void add(PackedGame game) {
    block_.push_back(std::move(game));
    if (block_.size() == games_in_a_block) write_block();
  }

  void commit() {
    if (!block_.empty()) write_block();
    file_.commit();
  }

 private:
  void write_block() {
    const std::string bytes = pack(block_);
    BlockHeading heading{.bytes = static_cast<std::uint32_t>(bytes.size()),
                         .games = static_cast<std::uint32_t>(block_.size()),
                         .checksum = crc_of(bytes)};
    for (const PackedGame& game : block_)
      heading.steps += game.steps.size() + game.unpack_findings().size();
    file_.write(pack(heading));
    file_.write(bytes);
    block_.clear();
  }

  AtomicFile file_;
  std::vector<PackedGame> block_;
};

void require_same_rules(const Record& record, const State& played, const GameSetup& game) {
  for (const auto& [name, value] : played.options().values()) {
    if (!changes_rules(name) || (game.options.has(name) && game.options.text(name) == value.text))
      continue;
    throw InputError(record.place(record.first_line),
                     fmt::format("this game does not fit: it has the option {} at {}", quote(name),
                                 quote(value.text)));
  }
}

}  // namespace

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

bool pack_records(const std::filesystem::path& records, const GameSetup& game,
                  const std::filesystem::path& file, const std::function<bool()>& keep_going) {
  RecordReader reader(LineReader(records), *game.game);
  PackedWriter writer(file);
  while (std::optional<Record> record = reader.next()) {
    if (!was_played_out(*record)) continue;
    Warnings ignored;
    const Replay played = replay(*record, game, ignored, Spelling::as_written);
    if (std::ranges::count(played.state->history(), null_move) > 0) continue;
    require_same_rules(*record, *played.state, game);
    writer.add(pack_record(*record, *played.state, game));
    if (!keep_going()) return false;
  }
  writer.commit();
  return true;
}

bool gather_packed_games(const std::filesystem::path& folder, const std::filesystem::path& file) {
  if (!std::filesystem::exists(folder / "results.sqlite")) return false;
  const std::unique_ptr<Store> store = Store::open_to_read(folder);
  if (!store->has_packed_all()) return false;
  PackedWriter writer(file);
  store->each_packed_game(
      [&](std::string bytes) { writer.add(unpacked<PackedGame>(std::move(bytes))); });
  writer.commit();
  return true;
}

void drop_inner_findings(const std::filesystem::path& file) {
  PackedWriter writer(file);
  for (const PackedBlock& block : blocks_in(file)) {
    for (PackedGame& game : block.read()) {
      game.drop_inner_findings();
      writer.add(std::move(game));
    }
  }
  writer.commit();
}

}  // namespace ply
