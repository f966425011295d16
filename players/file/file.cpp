#include <algorithm>

#include <fmt/format.h>
#include <plyboard/player.hpp>

#include "base/unicode.hpp"
#include "record/move_list.hpp"
#include "record/reader.hpp"
#include "record/replay.hpp"

namespace {

using ply::InputError;
using ply::RecordMove;

constexpr std::size_t largest_file = std::size_t{1} << 30;

/// Calls `visit` with the position before each move that `side` chose, earliest first.
template <class Visit>
void each_choice(const ply::State& state, ply::Side side, const Visit& visit) {
  const std::unique_ptr<ply::State> past = ply::rewound(state);
  for (const ply::Move move : state.history()) {
    if (past->to_move() == side && !past->chance_to_move()) visit(*past, move);
    past->push(move);
  }
}

class FilePlayer final : public ply::Player {
 public:
  FilePlayer(const ply::Options& options, const ply::Context& context)
      : context_(context), name_(ply::printable(options.text("path"))) {
    const std::filesystem::path path = options.text("path");
    // Read only once, as it may be a pipe.
    const std::string contents = ply::read_text(path, largest_file);
    const bool is_record =
        ply::lower_case(path.extension().string()) == "." + context.game.info().records.extension ||
        ply::starts_in_other_syntax({name_, contents}, context.game, ply::Transcripts::count);
    if (auto list =
            is_record ? std::nullopt : ply::read_move_list(name_, contents, context.game.info())) {
      script_ = std::move(*list);
      return;
    }
    record_ = ply::RecordReader(ply::LineReader(name_, contents), context.game).next();
    if (!record_) throw InputError(name_, "there is no game in this file");
  }

  void begin_game(const ply::State& state, ply::Side side, std::uint64_t /*seed*/) override {
    if (record_) take_side_from_record(state, side);
    // In a game that is under way, the file holds either all of the side's moves or only the rest.
    std::size_t made = 0;
    bool repeats_them = true;
    each_choice(state, side, [&](const ply::State& before, ply::Move move) {
      repeats_them = repeats_them && made < script_.size() &&
                     before.read_move(script_[made].text).matches == std::vector{move};
      ++made;
    });
    made_without_file_ = repeats_them || record_ ? 0 : made;
  }

  // Counting from the game itself keeps the file in step when the opponent takes a move back.
  ply::Action take_turn(const ply::Turn& turn) override {
    std::size_t made = 0;
    each_choice(turn.state, turn.state.to_move(),
                [&made](const ply::State&, ply::Move) { ++made; });
    const std::size_t next = made - std::min(made, made_without_file_);
    if (next >= script_.size()) return ply::Leave{name_ + " has no more moves"};
    const RecordMove& entry = script_[next];
    return ply::Play{ply::located(fmt::format("{}:{}", name_, entry.line),
                                  [&] { return turn.state.parse_move(entry.text); })};
  }

 private:
  void take_side_from_record(const ply::State& state, ply::Side side) {
    const std::unique_ptr<ply::State> start = ply::rewound(state);
    ply::Warnings warnings;
    const ply::Replay played =
        ply::replay(*record_, {&context_.game, context_.game_options, start->text()}, warnings);
    if (played.setup.start()->hash() != start->hash()) {
      const std::string variant =
          played.setup.options.has("variant") && record_->find("Variant") != nullptr
              ? " --variant " + played.setup.options.text("variant")
              : "";
      throw InputError(
          name_, fmt::format("the record starts from another position; give{} --position '{}'",
                             variant, played.setup.start()->text()));
    }
    script_.clear();
    each_choice(*played.state, side, [this](const ply::State& before, ply::Move) {
      script_.push_back(record_->moves[before.history().size()]);
    });
  }

  ply::Context context_;
  std::string name_;
  std::optional<ply::Record> record_;
  std::vector<RecordMove> script_;
  std::size_t made_without_file_ = 0;
};

}  // namespace

PLYBOARD_PLAYER(FilePlayer, .name = "file",
                .help = "Plays its side from a list of moves or from a game record",
                .options = {{.name = "path",
                             .kind = ply::OptionKind::path,
                             .help = "this side's moves, one to a line, or a game record",
                             .required = true}})
