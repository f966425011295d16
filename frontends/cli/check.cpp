#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "check/checker.hpp"
#include "cli/game_arguments.hpp"
#include "cli/json.hpp"
#include "config/config.hpp"
#include "process/serialization.hpp"

namespace ply {

void serialize(auto& archive, Setting& setting) {
  archive(setting.key, setting.form, setting.text, setting.children, setting.place, setting.folder);
}

}  // namespace ply

namespace ply::cli {

namespace {

std::vector<std::string_view> capabilities(const Game& game, bool present) {
  std::vector<std::string_view> names;
  for (const Capability& capability : game.capabilities()) {
    if (capability.present == present) names.push_back(capability.name);
  }
  return names;
}

Json as_json(const Game& game, const CheckReport& report) {
  Json failure = nullptr;
  if (report.mistake)
    failure = {{"check", report.mistake->check},
               {"detail", report.mistake->detail},
               {"line", report.line}};
  return {{"game", game.info().name},
          {"passed", !report.mistake},
          {"games", report.games},
          {"positions", report.positions},
          {"failure", failure},
          {"capabilities",
           {{"present", capabilities(game, true)}, {"absent", capabilities(game, false)}}}};
}

std::string as_text(const Game& game, const CheckReport& report) {
  const auto listed = [&game](bool present) {
    const std::vector<std::string_view> names = capabilities(game, present);
    return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
  };
  const std::string heading = fmt::format("Capabilities present: {}\nCapabilities absent: {}\n\n",
                                          listed(true), listed(false));
  if (!report.mistake) {
    return heading + fmt::format("{} passed: {} and {}.\n", game.info().name,
                                 counted(report.games, "random game"),
                                 counted(report.positions, "position"));
  }
  std::string line =
      fmt::format("The shortest line found ({}): {}", counted(std::ssize(report.line), "ply"),
                  fmt::join(report.line, " "));
  if (report.line.empty())
    line = report.is_general ? "It shows over many games." : "It shows in the starting position.";
  return heading + fmt::format("{} FAILED the {} check: {}\n{}\n", game.info().name,
                               report.mistake->check, printable(report.mistake->detail),
                               printable(line));
}

void check_in_helper(Channel& parent, Logger& log) {
  std::vector<std::filesystem::path> libraries;
  Setting config;
  unpack(parent.receive().value(), libraries, config);
  const Registry registry(libraries, log);
  explore_game(parent, [&] { return read_game(config, registry, log); }, registry);
}

ExitStatus run_check(const Invocation& call) {
  const Game& game = call.registry.game(call.options.text("game"));
  Setting config;
  apply_game_arguments(config, call);
  const auto start_helper = [&] {
    auto helper = std::make_unique<Helper>(check_role, call.log);
    helper->channel().send(pack(call.registry.libraries_for(game), config));
    return helper;
  };
  const CheckReport report =
      check_game(start_helper, call.options.integer("games"), call.options.integer("seed"));
  if (call.json()) {
    print_json(call.out, as_json(game, report));
  } else {
    call.out.print(as_text(game, report));
  }
  return report.mistake ? broke : done;
}

}  // namespace

const HelperRole check_role{"check", check_in_helper, true, true};

Command check_command() {
  return {.name = "check",
          .help = "Test a game's rules for an author's usual mistakes",
          .operands = {game_operand()},
          .flags = game_flags({{{.name = "games",
                                 .kind = OptionKind::integer,
                                 .help = "How many random games to play; 50 by default",
                                 .fallback = "50",
                                 .min = 1},
                                "N"},
                               {{.name = "seed",
                                 .kind = OptionKind::integer,
                                 .help = "Play other random games",
                                 .fallback = "1",
                                 .max = INT64_MAX},
                                "N"}}),
          .examples = "  plyboard check mygame --plugins mygame/build",
          .run = run_check};
}

}  // namespace ply::cli
