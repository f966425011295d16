#include "cli/search_arguments.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/tablebases.hpp>

#include "cli/game_arguments.hpp"
#include "network/model.hpp"
#include "search/levels.hpp"
#include "search/searcher_options.hpp"

namespace ply::cli {

OptionSpec as_flag(OptionSpec spec) {
  spec.help = "Use " + spec.help;
  return spec;
}

std::vector<Flag> search_flags(std::vector<Flag> more) {
  for (OptionSpec& spec : limit_options()) {
    spec.help = "The most " + spec.help;
    more.push_back({spec, spec.name == "movetime" ? "MS" : "N"});
  }
  more.insert(more.end(),
              {{{.name = "searcher", .help = "A searcher from 'plyboard list'"}, "NAME"},
               {threads_option("Threads that search at once"), "N"},
               {hash_option("The searcher's memory"), "MIB"},
               {as_flag(weights_option()), "FILE"},
               {as_flag(tablebases_option()), "DIR"},
               {{.name = "searcher-option",
                 .kind = OptionKind::list,
                 .help = "Set one of the searcher's options; may be repeated"},
                "KEY=VALUE"}});
  return more;
}

std::string searcher_name(const Invocation& call) {
  if (!call.options.has("searcher")) return "";
  return located("--searcher",
                 [&] { return call.registry.searcher(call.options.text("searcher")).name; });
}

KeyValues searcher_options(const Invocation& call) {
  KeyValues options;
  for (const Setting& assignment : assignments(call, "searcher-option"))
    options.emplace_back(assignment.key, assignment.text);
  for (const char* key : {"threads", "hash", "weights", "tablebases"}) {
    if (call.options.has(key)) options.emplace_back(key, call.options.text(key));
  }
  return options;
}

std::string weights_from(const Invocation& call) {
  return call.options.has("weights") ? call.options.text("weights") : "default";
}

std::unique_ptr<detail::Tablebases> tablebases_from(const Invocation& call, const Game& game) {
  if (!call.options.has("tablebases") || call.options.text("tablebases") == "none") return nullptr;
  return game.tablebases(call.options.text("tablebases"));
}

std::unique_ptr<Searcher> searcher_from(const Invocation& call, const Game& game) {
  const KeyValues options = searcher_options(call);
  std::unique_ptr<Searcher> searcher = call.registry.create(searcher_name(call), game, options);
  for (const std::string& warning : tablebase_warnings(game, options)) call.log.warn(warning);
  searcher->reset(0);
  return searcher;
}

void require_move_to_choose(const State& state) {
  const std::optional<Outcome> outcome = state.outcome();
  if (outcome && state.moves().empty())
    throw InputError(
        fmt::format("there is no move to search for: the game is over ({})", outcome->reason));
  if (state.chance_to_move())
    throw InputError(
        "there is no move to search for until the dice are rolled; give the roll as a move");
}

}  // namespace ply::cli
