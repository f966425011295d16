#include "base/unicode.hpp"
#include "cli/report_sources.hpp"
#include "cli/standings_output.hpp"
#include "report/exports.hpp"

namespace ply::cli {

namespace {

void refuse_to_overwrite(const Invocation& call, std::span<const ReportSource> sources) {
  for (const std::string flag : {"html", "csv", "games-csv"}) {
    for (const auto& [path, is_batch] : sources) {
      std::error_code absent;
      if (call.options.has(flag) &&
          std::filesystem::equivalent(call.options.text(flag),
                                      is_batch ? path / "results.sqlite" : path, absent))
        throw InputError("--" + flag, printable(path.string()) + " holds the games to report on");
    }
  }
}

ExitStatus show_report(const Invocation& call, report::Summary summary, GameLists& lists) {
  summary.openings = lists.openings();
  lists.finish();
  if (call.options.has("html")) write_file(call.options.text("html"), report::as_html(summary));
  if (call.options.has("csv")) write_file(call.options.text("csv"), report::as_csv(summary));
  print_standings(call, summary, call.options.flag("details") ? Details::shown : Details::left_out);
  warn_of_results(call, summary);
  return done;
}

ExitStatus run_report(const Invocation& call) {
  const std::vector<ReportSource> sources = report_sources(call);
  refuse_to_overwrite(call, sources);
  GameLists lists(call);
  if (sources.size() == 1 && sources.front().is_batch) {
    const BatchResults batch = read_batch(sources.front().path, lists);
    return show_report(call, {batch.standings, batch.repeated_games, batch.usage}, lists);
  }
  const report::Pool pool = read_pool(call, sources, lists);
  return show_report(call, report::Summary(pool), lists);
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .help = "Rate the players of batches and record files, finished or running",
      .operands = {{.name = "source",
                    .kind = OptionKind::list,
                    .help =
                        "A batch's --out folder, or a file of games; several are rated together",
                    .required = true}},
      .flags = record_flags(
          {{{.name = "details",
             .kind = OptionKind::flag,
             .help = "Add results by opening; in JSON, also time, depth, nodes and paths",
             .fallback = "false"}},
           {{.name = "html",
             .kind = OptionKind::path,
             .help = "Also write one self-contained page, with charts and all details"},
            "FILE"},
           {{.name = "csv", .kind = OptionKind::path, .help = "Also write the standings as CSV"},
            "FILE"},
           {{.name = "games-csv",
             .kind = OptionKind::path,
             .help = "Also write a row of CSV for each game"},
            "FILE"}}),
      .examples =
          "  plyboard report results --html report.html\n"
          "  plyboard report results older-results cutechess.pgn --games-csv games.csv",
      .run = run_report};
}

}  // namespace ply::cli
