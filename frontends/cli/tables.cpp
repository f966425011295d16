#include <thread>

#include <fmt/format.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "cli/game_arguments.hpp"
#include "cli/interrupts.hpp"
#include "cli/json.hpp"
#include "play/clock.hpp"
#include "retrograde/table_check.hpp"
#include "retrograde/table_maker.hpp"
#include "search/searcher_options.hpp"

namespace ply::cli {

namespace {

std::string rough_time(double seconds) {
  const auto round = [](double count) { return std::max<std::int64_t>(std::llround(count), 1); };
  return seconds < 100    ? counted(round(seconds), "second")
         : seconds < 6000 ? counted(round(seconds / 60), "minute")
                          : counted(round(seconds / 3600), "hour");
}

/// On standard error: a live line on a terminal, else a line now and then. Safe from any thread.
class TableProgress {
 public:
  TableProgress() = default;
  TableProgress(const TableProgress&) = delete;
  TableProgress& operator=(const TableProgress&) = delete;
  ~TableProgress() { out_.clear_status(); }

  double seconds_so_far() const { return seconds(since(start_)); }

  void show(double done, const std::string& table) {
    const std::scoped_lock lock(mutex_);
    const double now = seconds_so_far();
    if (now < next_ || done <= 0) return;
    next_ = now + (out_.is_terminal() ? 0.2 : std::max(now / 10, 2.0));
    const std::string line = fmt::format("{:.0f}%, about {} left: {}", std::min(100 * done, 99.0),
                                         rough_time(now * (1 - done) / done), printable(table));
    out_.is_terminal() ? out_.show_status(line) : out_.print(line + '\n');
  }

 private:
  std::mutex mutex_;
  terminal::Output out_{stderr};
  Instant start_ = std::chrono::steady_clock::now();
  double next_ = 0.2;
};

Json needs_json(const TableNeeds& needs) {
  return {{"tables", needs.tables},
          {"entries", needs.entries},
          {"seconds", needs.seconds},
          {"memory", std::llround(needs.memory)},
          {"disk", std::llround(needs.disk)}};
}

std::string needs_text(const TableNeeds& needs, int threads) {
  if (needs.tables == 0) return "All of these tables are there already.\n";
  return fmt::format(
      "To make: {} with {} entries. That takes about {} on {}, {} of memory and {} of disk.\n",
      counted(static_cast<std::int64_t>(needs.tables), "table"), needs.entries,
      rough_time(needs.seconds), counted(threads, "thread"), bytes_in_words(needs.memory),
      bytes_in_words(needs.disk));
}

void report_tables(const Invocation& call, const TableMaker& maker, const TableNeeds& needs,
                   double seconds_taken) {
  Json tables = Json::array();
  std::uint64_t positions = 0;
  std::uint64_t bytes = 0;
  for (const TableFile& file : maker.files()) {
    const TableHeader& header = file.header();
    positions += header.wins + header.draws + header.losses;
    bytes += file.bytes();
    tables.push_back({{"file", file.path().filename()},
                      {"pieces", header.material.pieces()},
                      {"wins", header.wins},
                      {"draws", header.draws},
                      {"losses", header.losses},
                      {"longest", header.longest},
                      {"bytes", file.bytes()}});
  }
  if (call.json()) {
    return print_json(call.out, {{"needs", needs_json(needs)},
                                 {"positions", positions},
                                 {"bytes", bytes},
                                 {"seconds", seconds_taken},
                                 {"tables", tables}});
  }
  const std::string folder = printable(call.options.text("out"));
  call.out.print(fmt::format("{} has {} with {} positions, in {}. Use them with --tablebases {}\n",
                             folder, counted(std::ssize(tables), "table"), positions,
                             bytes_in_words(static_cast<double>(bytes)), folder));
}

ExitStatus make_tables(const Invocation& call, const GameSetup& game, const TableWork& work) {
  const Options& options = call.options;
  const bool only_estimates = options.flag("estimate");
  if (!options.has("pieces") || !(options.has("out") || only_estimates))
    throw InputError("write 'plyboard tables make GAME --pieces N --out DIR'");
  const std::string folder = options.has("out") ? options.text("out") : "";
  if (folder.find(':') != std::string::npos)
    throw InputError("--out", "'tablebases' would take this for two folders, as it has a colon");
  TableRequest request{game, static_cast<int>(options.integer("pieces"))};
  if (options.has("per-side")) request.per_side = static_cast<int>(options.integer("per-side"));
  const double memory = options.has("memory") ? static_cast<double>(options.integer("memory") << 20)
                                              : available_memory();
  TableMaker maker(request, folder, memory, work);
  const TableNeeds needs = maker.needs();
  if (only_estimates) {
    call.json() ? print_json(call.out, {{"needs", needs_json(needs)}})
                : call.out.print(needs_text(needs, work.threads));
    return done;
  }
  terminal::Output(stderr).print(needs_text(needs, work.threads));
  maker.require_room();
  std::optional<TableProgress> progress(std::in_place);
  maker.run([&](double share, const std::string& table) { progress->show(share, table); });
  const double taken = progress->seconds_so_far();
  progress.reset();
  report_tables(call, maker, needs, taken);
  return done;
}

ExitStatus verify_made_tables(const Invocation& call, const GameSetup& game,
                              const TableWork& work) {
  if (!call.options.has("out")) throw InputError("write 'plyboard tables verify GAME --out DIR'");
  const std::vector<std::filesystem::path> files = table_files_in(call.options.text("out"));
  if (files.empty())
    throw InputError(printable(call.options.text("out")), "this holds no endgame tables");
  const TableFolders tables(*game.game, files);
  // With no option given, the tables' own are meant.
  if (std::ranges::any_of(game.options.values(), [](const auto& one) { return one.second.given; }))
    tables.require_fit(game.options);
  std::optional<TableProgress> progress(std::in_place);
  const std::uint64_t positions = verify_tables(
      tables, work,
      [&](double share, const TableFile& file) { progress->show(share, file.path().filename()); });
  progress.reset();
  if (call.json()) {
    print_json(call.out, {{"tables", files.size()}, {"positions", positions}});
  } else {
    call.out.print(fmt::format("All {} positions in {} agree with their moves.\n", positions,
                               counted(std::ssize(files), "table")));
  }
  return done;
}

ExitStatus run_tables(const Invocation& call) {
  if (call.options.has("position"))
    throw InputError("--position", "tables are for all positions; 'solve' takes a single one");
  const GameSetup game = game_from(call);
  const StopOnInterrupt stop;
  const TableWork work{static_cast<int>(call.options.has("threads")
                                            ? call.options.integer("threads")
                                            : std::max(std::thread::hardware_concurrency(), 1U)),
                       stop.token()};
  const bool makes = call.options.text("action") == "make";
  try {
    return makes ? make_tables(call, game, work) : verify_made_tables(call, game, work);
  } catch (const TableWorkStopped&) {
    terminal::Output(stderr).print(
        makes ? "Stopped. The finished tables are kept, and the same command goes on.\n"
              : "Stopped.\n");
    return broke;
  }
}

}  // namespace

Command tables_command() {
  const auto pieces = [](std::string name, std::string help) -> Flag {
    return {{.name = std::move(name),
             .kind = OptionKind::integer,
             .help = std::move(help),
             .min = 1,
             .max = Placement::most_pieces},
            "N"};
  };
  return {
      .name = "tables",
      .help = "Make endgame tables for a game without dice, or verify them",
      .operands = {{.name = "action",
                    .kind = OptionKind::choice,
                    .help = "make or verify",
                    .choices = {"make", "verify"},
                    .required = true},
                   game_operand()},
      .flags = game_flags(
          {pieces("pieces", "The most pieces, of both sides together"),
           pieces("per-side", "Leave out the endings in which a side has more than this"),
           {{.name = "out", .kind = OptionKind::path, .help = "The folder of the tables"}, "DIR"},
           {threads_option("Threads to use; one for each core by default"), "N"},
           {{.name = "memory",
             .kind = OptionKind::integer,
             .help = "Refuse to need more memory than this; by default, than is free",
             .min = 1},
            "MIB"},
           {{.name = "estimate",
             .kind = OptionKind::flag,
             .help = "Only say how much time, memory and disk it would take",
             .fallback = "false"}}}),
      .examples = "  plyboard tables make " PLYBOARD_DEFAULT_GAME
                  " --pieces 3 --out tables\n"
                  "  plyboard tables verify " PLYBOARD_DEFAULT_GAME " --out tables",
      .run = run_tables};
}

}  // namespace ply::cli
