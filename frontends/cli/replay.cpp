#include <unistd.h>

#include <fmt/format.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "cli/record_json.hpp"
#include "cli/reviewer.hpp"
#include "cli/search_arguments.hpp"
#include "record/gathered_games.hpp"
#include "terminal/viewer.hpp"

namespace ply::cli {

namespace {

/// Prints each game as it is read, so that no list of them has to be kept.
class Listing {
 public:
  explicit Listing(const Invocation& call)
      : call_(call), pending_(call.json() ? "{\"games\": [" : "") {}

  std::int64_t games() const { return games_; }
  std::int64_t bad() const { return bad_; }
  /// Of the game that was last added, in its file.
  std::int64_t number() const { return skipped_ + games_; }
  void note_skipped(std::int64_t games) { skipped_ = games; }

  void add_bad(const LineError& error) {
    ++games_, ++bad_;
    if (call_.json()) add_json({{"error", error.what()}, {"line", error.line()}});
    flush();
    report_error(error);
  }

  void add(const FileGame& game, const std::optional<ReviewFindings>& findings) {
    ++games_;
    const State& state = *game.played->state;
    if (call_.json()) {
      Json entry{{"plies", game.record.plies()},           {"position", state.text()},
                 {"result", game.record.result},           {"game", state.game().info().name},
                 {"tags", tags_json(game.record)},         {"start", rewound(state)->text()},
                 {"moves", moves_json(game.record, state)}};
      if (findings) {
        entry.update({{"review", findings->marked},
                      {"scores", findings->scores},
                      {"accuracy", findings->accuracy}});
        if (!findings->performance.is_null()) entry["performance"] = findings->performance;
      }
      add_json(entry);
    } else {
      pending_ += fmt::format("Game {}: {}, {}\n{}", number(),
                              terminal::describe_game(game.record, state.game().info()),
                              counted(static_cast<std::int64_t>(game.record.plies()), "ply"),
                              findings ? findings->text : "");
    }
    constexpr std::size_t enough_to_write = 1 << 16;
    if (findings || pending_.size() > enough_to_write) flush();
  }

  void add_unlisted() { ++games_; }
  void add_text(std::string_view text) { pending_ += text; }

  void finish() {
    pending_ += call_.json() ? "\n]}\n"
                             : fmt::format("{}, {} bad\n", counted(games_, "game"),
                                           bad_ == 0 ? "none" : std::to_string(bad_));
    flush();
  }

 private:
  void add_json(const Json& entry) {
    pending_.append(games_ > 1 ? ",\n  " : "\n  ").append(json_text(entry));
  }
  void flush() { call_.out.print(std::exchange(pending_, {})); }

  const Invocation& call_;
  std::string pending_;
  std::int64_t games_ = 0;
  std::int64_t bad_ = 0;
  std::int64_t skipped_ = 0;
};

class ReplayRun {
 public:
  explicit ReplayRun(const Invocation& call)
      : call_(call),
        file_(call.options.text("file")),
        steps_(!call.json() && !call.options.flag("check") && !call.options.has("save") &&
               call.out.is_terminal() && ::isatty(STDIN_FILENO) != 0),
        listing_(call) {
    if (call.options.has("save")) prepare_to_save(call.options.text("save"));
    if (call.options.flag("review")) reviewer_.emplace(call);
  }

  ExitStatus run() {
    const bool rewrites = saved_ || reviewer_ || steps_;
    GameFile games = open_games(
        call_, file_, rewrites ? Spelling::proper : Spelling::as_written,
        rewrites || call_.json() ? RecordReader::Notes::kept : RecordReader::Notes::dropped);
    bool whole = true;
    if (call_.options.has("number")) {
      listing_.note_skipped(call_.options.integer("number") - 1);
      FileGame game = games.numbered(call_.options.integer("number"));
      whole = take(game);
    } else {
      while (std::optional<FileGame> game = whole ? games.next() : std::nullopt)
        whole = take(*game);
    }
    reviewer_.reset();
    listing_.finish();
    if (saved_) save(whole);
    if (whole && !shown_.empty()) step_through();
    return listing_.bad() > 0 ? bad_input : whole ? done : broke;
  }

 private:
  void prepare_to_save(const std::filesystem::path& path) {
    std::error_code absent;
    in_place_ = std::filesystem::equivalent(file_, path, absent);
    if (in_place_ && call_.options.has("number"))
      throw InputError("--number would drop the file's other games; --save to another file");
    if (!in_place_) require_record_file(path, possible_games(call_));
    saved_.emplace(path);
  }

  /// False if it was interrupted.
  bool take(FileGame& game) {
    if (game.error) return listing_.add_bad(*game.error), true;
    std::optional<ReviewFindings> findings;
    if (reviewer_) findings = reviewer_->review_game(game);
    if (reviewer_ && !findings) return false;
    if (steps_ && !reviewer_) {
      listing_.add_unlisted();
    } else {
      listing_.add(game, findings);
    }
    if (saved_ || reviewer_) complete_tags(game.record, game.played->setup);
    if (saved_) saved_->add(game.record, *game.played->setup.game);
    if (reviewer_ && !saved_ && !steps_ && !call_.json())
      listing_.add_text('\n' + write_record(game.record));
    constexpr std::size_t most_shown = 10'000;
    if (steps_ && shown_.size() < most_shown) {
      const MoveSpan moves = game.played->state->history();
      shown_.push_back({listing_.number(),
                        std::move(game.record),
                        game.played->setup,
                        {moves.begin(), moves.end()}});
    }
    return true;
  }

  void save(bool whole) {
    const std::string name = printable(call_.options.text("save"));
    const std::int64_t good = listing_.games() - listing_.bad();
    terminal::Output messages(stderr);
    if (good == 0 || (in_place_ && (!whole || listing_.bad() > 0))) {
      if (good > 0)
        messages.print(fmt::format(
            "{} is left as it is, as rewriting it would lose games; save to another file\n", name));
      return;
    }
    in_place_ ? saved_->replace_file() : saved_->append_to_file();
    if (!call_.json()) messages.print(fmt::format("Saved {} to {}\n", counted(good, "game"), name));
  }

  void step_through() {
    const StopOnInterrupt stop;
    terminal::view_games(shown_, call_.out, stop.token());
  }

  const Invocation& call_;
  std::filesystem::path file_;
  bool steps_;
  bool in_place_ = false;
  Listing listing_;
  std::optional<GatheredGames> saved_;
  std::optional<Reviewer> reviewer_;
  std::vector<terminal::ViewedGame> shown_;
};

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .help = "Check, convert or review recorded games; on a terminal, step through them",
      .operands = {{.name = "file",
                    .kind = OptionKind::path,
                    .help = "Games in PGN, PDN, SGF, .mat, the generic form or another of a game's",
                    .required = true}},
      .flags = record_flags(search_flags(
          {letters_flag(),
           {{.name = "save",
             .kind = OptionKind::path,
             .help = "Write the good games in standard form, after any that are in this file"},
            "FILE"},
           {{.name = "review",
             .kind = OptionKind::flag,
             .help = "Have the computer mark inaccuracies, mistakes and blunders",
             .fallback = "false"}},
           {{.name = "number",
             .kind = OptionKind::integer,
             .help = "Take only this game of the file, counting from 1",
             .min = 1},
            "N"},
           {{.name = "check",
             .kind = OptionKind::flag,
             .help = "Only list the games, even on a terminal",
             .fallback = "false"}}})),
      .examples =
          "  plyboard replay club.pgn --save tidy.pgn\n"
          "  plyboard replay go.pgn --save go.sgf\n"
          "  plyboard replay mine.pgn --review --save annotated.pgn",
      .run = [](const Invocation& call) { return ReplayRun(call).run(); }};
}

}  // namespace ply::cli
