#include <set>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "cli/game_arguments.hpp"
#include "cli/game_file.hpp"
#include "cli/json.hpp"
#include "record/book_maker.hpp"
#include "record/polyglot.hpp"
#include "record/recorded_setup.hpp"
#include "terminal/text_table.hpp"

namespace ply::cli {

namespace {

constexpr std::size_t most_names_offered = 20;

/// Feeds files to a BookMaker, whose game is that of the first thing read.
class BookSources {
 public:
  explicit BookSources(const Invocation& call) : call_(call) {}

  void read(const std::string& file) {
    std::error_code absent;
    if (file == "default" && !std::filesystem::exists(file, absent)) {
      const GameSetup game = game_from(call_);
      if (game.info().book.empty()) throw InputError(game.info().name + " has no default book");
      return read_book(LineReader("the default book", std::string(game.info().book)));
    }
    if (is_text_book(file)) return read_book(LineReader(file));
    if (is_polyglot_book(file))
      throw InputError(printable(file), "a Polyglot book holds no lines to make another from");
    GameFile records = open_games(call_, file, Spelling::proper);
    while (const std::optional<FileGame> game = records.next()) {
      const std::optional<Side> side = players_side(*game);
      if (call_.options.has("player") && !side && !game->error) continue;
      const std::optional<LineError> error = game->error ? game->error : misfit(*game);
      ++(error ? skipped : games);
      if (error) {
        report_error(*error);
      } else if (side) {
        maker->add_side(game->record, *game->played, *side);
      } else {
        maker->add_game(game->record, *game->played);
      }
    }
  }

  std::optional<BookMaker> maker;
  std::int64_t games = 0;
  std::int64_t skipped = 0;
  std::set<std::string> other_players;

 private:
  /// The side that `--player` had in the game, if any.
  std::optional<Side> players_side(const FileGame& game) {
    if (!call_.options.has("player") || game.error) return std::nullopt;
    const auto plain = [](std::string_view name) { return lower_case(trim(name)); };
    for (const Side side : both_sides) {
      const Tag* name = game.record.find(game.game->info().records.player_tags[side]);
      if (name == nullptr) continue;
      if (plain(name->value) == plain(call_.options.text("player"))) return side;
      if (other_players.size() < most_names_offered) other_players.insert(name->value);
    }
    return std::nullopt;
  }

  void begin(const GameSetup& game) {
    if (maker) return;
    maker.emplace(
        game, BookMaker::Limits{static_cast<std::size_t>(call_.options.integer("plies")),
                                static_cast<std::uint32_t>(call_.options.integer("min-games"))});
  }

  void read_book(LineReader lines) {
    BookReader reader(std::move(lines));
    begin(reader.setup(*game_from(call_, reader.game_name()).game));
    reader.for_each_row(maker->game(),
                        [this](const BookRow& row, State& state) { maker->add_row(row, state); });
  }

  std::optional<LineError> misfit(const FileGame& game) {
    const GameSetup& setup = game.played->setup;
    begin(setup);
    const std::optional<std::string> difference =
        setup.game != maker->game().game ? "game" : differing_rule_of_play(setup, maker->game());
    if (!difference) return std::nullopt;
    return LineError(
        game.record.source, game.record.first_line,
        fmt::format("this has another {} than the first game, and a book is for one", *difference));
  }

  const Invocation& call_;
};

ExitStatus make_book(const Invocation& call) {
  const std::vector<std::string> files = call.options.list("records");
  if (files.empty() || !call.options.has("out"))
    throw InputError("write 'plyboard book make RECORDS... --out FILE'");
  const std::filesystem::path out = call.options.text("out");
  const std::string name = printable(out.string());
  std::error_code absent;
  if (std::filesystem::is_regular_file(out, absent) &&
      std::filesystem::file_size(out, absent) > 0 && !is_text_book(out) && !is_polyglot_book(out))
    throw InputError(name,
                     "this file is not a book, and would be overwritten; choose another --out");
  AtomicFile file(out);

  BookSources sources(call);
  for (const std::string& source : files) sources.read(source);
  if (call.options.has("player") && sources.games == 0) {
    const std::vector<std::string> known(sources.other_players.begin(),
                                         sources.other_players.end());
    throw InputError("--player", unknown_name("player", call.options.text("player"), known));
  }
  if (!sources.maker) throw InputError(name, "no game could be read, so no book was made");
  const bool polyglot = lower_case(out.extension().string()) == ".bin";
  file.write(polyglot ? sources.maker->as_polyglot() : sources.maker->as_text());
  file.commit();
  if (call.json()) {
    print_json(call.out, {{"game", sources.maker->game().info().name},
                          {"format", polyglot ? "polyglot" : "text"},
                          {"games", sources.games},
                          {"skipped", sources.skipped}});
  } else {
    call.out.print(fmt::format(
        "Made {} from {}{}\n", name,
        sources.games > 0 ? counted(sources.games, "game") : counted(std::ssize(files), "book"),
        sources.skipped > 0 ? fmt::format(", without {} bad", sources.skipped) : ""));
  }
  return sources.skipped > 0 ? bad_input : done;
}

GameSetup game_of_book(const Invocation& call, const std::string& choice) {
  if (call.options.has("game") || choice == "default" || choice == "none" || !is_text_book(choice))
    return game_from(call);
  const BookReader reader{LineReader(choice)};
  const GameSetup game = game_from(call, reader.game_name());
  const bool has_flags = game.position || call.options.has("option") || call.options.has("variant");
  return has_flags ? game : reader.setup(*game.game);
}

ExitStatus show_book(const Invocation& call) {
  const std::string choice = call.options.has("book") ? call.options.text("book") : "default";
  const GameSetup game = game_of_book(call, choice);
  const std::unique_ptr<Book> book = open_book(choice, game);
  const std::unique_ptr<State> state = after_moves(game, call.options.list("records"));
  const OpeningName* opening = book->opening_of(*state);

  const std::vector<BookMove> moves = book->moves(*state);
  double total = 0;
  for (const BookMove& entry : moves) total += static_cast<double>(entry.weight);
  Json listed = Json::array();
  terminal::Rows rows;
  for (const auto& [move, weight] : moves) {
    state->push(move);
    const OpeningName* reached = book->name_of(*state);
    state->pop();
    listed.push_back({{"move", state->notate(move)},
                      {"token", state->token(move)},
                      {"weight", weight},
                      {"opening", opening_json(reached)}});
    rows.push_back({state->notate(move),
                    fmt::format("{:.1f}%", 100 * static_cast<double>(weight) / total),
                    reached != nullptr ? reached->text() : ""});
  }
  if (call.json()) {
    print_json(call.out, {{"opening", opening_json(opening)}, {"moves", listed}});
  } else {
    call.out.print((opening != nullptr ? "Opening: " + opening->text() + '\n' : "") +
                   (rows.empty() ? "The book has no move here.\n"
                                 : terminal::align_columns(rows, "lrl", "  ")));
  }
  return done;
}

}  // namespace

Command book_command() {
  return {
      .name = "book",
      .help = "Make an opening book from recorded games, or show a book's moves",
      .operands = {{.name = "action",
                    .kind = OptionKind::choice,
                    .help = "make or show",
                    .choices = {"make", "show"},
                    .required = true},
                   {.name = "records",
                    .kind = OptionKind::list,
                    .help =
                        "For make: files of games, or text books. For show: moves to play first"}},
      .flags = record_flags(
          {{{.name = "out",
             .kind = OptionKind::path,
             .help = "The book to make: Polyglot if it ends in .bin, else text"},
            "FILE"},
           {{.name = "plies",
             .kind = OptionKind::integer,
             .help = "How much of each game to take; 20 by default",
             .fallback = "20",
             .min = 1,
             .max = 1000},
            "N"},
           {{.name = "min-games",
             .kind = OptionKind::integer,
             .help = "Leave out moves that fewer games played",
             .fallback = "1",
             .min = 1},
            "N"},
           {{.name = "player", .help = "Take only this player's own moves, for a repertoire"},
            "NAME"},
           {book_option("The book to show; the game's own by default"), "FILE"}}),
      .examples =
          "  plyboard book make games.pgn --min-games 3 --out mine.book\n"
          "  plyboard book show e4 c5 --book mine.book\n"
          "  plyboard play " PLYBOARD_DEFAULT_GAME " U C5:book=mine.book",
      .run = [](const Invocation& call) {
        return call.options.text("action") == "make" ? make_book(call) : show_book(call);
      }};
}

}  // namespace ply::cli
