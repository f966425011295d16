#include "match/worker_process.hpp"

#include <malloc.h>

#include <new>

#include <plyboard/detail/tablebases.hpp>

#include "base/unicode.hpp"
#include "match/host_failure.hpp"
#include "process/serialization.hpp"

namespace ply {

void serialize(auto& archive, Options::Value& value) {
  archive(value.text, value.items, value.given);
}
void save(auto& archive, const Options& options) { archive(options.values()); }
void load(auto& archive, Options& options) {
  Options::Values values;
  archive(values);
  options = Options(std::move(values));
}

void serialize(auto& archive, TimeControl& control) {
  archive(control.base, control.increment, control.moves);
}
void serialize(auto& archive, PlayerSetup& player) {
  archive(player.name, player.options, player.clock, player.place, player.folder);
}
void serialize(auto& archive, Opening& opening) {
  archive(opening.position, opening.moves, opening.tags);
}
void serialize(auto& archive, ScoreRule& rule) {
  archive(rule.score, rule.moves, rule.after, rule.two_sided);
}
void serialize(auto& archive, TableLimits& limits) {
  archive(limits.pieces, limits.wins, limits.draws, limits.move_limit);
}
void serialize(auto& archive, InputFile& file) {
  archive(file.key, file.path, file.role, file.player, file.stamp, file.fingerprint);
}

/// What a Referee reads, apart from pointers into plugins and the book of openings.
void serialize(auto& archive, MatchSettings& settings) {
  AdjudicationRules& rules = settings.adjudication;
  archive(settings.game.options, settings.game.position, settings.players, settings.stall_timeout,
          settings.openings.random_plies, settings.openings.of_any_length, rules.draw, rules.resign,
          rules.max_moves, rules.tablebase_folders, rules.table_limits, settings.records,
          settings.files, settings.accept_changes, settings.packs_games);
}

namespace {

/// The plugins that a batch's settings point into.
struct PluginNames {
  std::vector<std::filesystem::path> libraries{};
  std::string game{};
  std::vector<std::string> players{};

  void serialize(auto& archive) { archive(libraries, game, players); }

  void resolve(MatchSettings& settings, const Registry& registry) const {
    settings.game.game = &registry.game(game);
    for (std::size_t index = 0; index < players.size(); ++index)
      settings.players[index].type = &registry.player(players[index]);
    AdjudicationRules& rules = settings.adjudication;
    if (!rules.tablebase_folders.empty())
      rules.tablebases = settings.game.game->tablebases(rules.tablebase_folders);
  }
};

// A shortage can surface as any fault: a plugin may catch the exception, or meet it on a thread of
// its own, which aborts the worker.
void watch_for_shortages(Journal& journal) {
  static Journal* const shared = &journal;
  static const std::terminate_handler usual = std::get_terminate();
  std::set_new_handler([] {
    shared->note_shortage();
    throw std::bad_alloc();
  });
  std::set_terminate([] {
    try {
      if (std::current_exception()) throw;
    } catch (const std::exception& error) {
      if (shortage_in(error)) shared->note_shortage();
    } catch (...) {  // NOLINT(bugprone-empty-catch): anything else is the plugin's own fault
    }
    usual();
  });
}

void play_jobs(Channel& runner, Logger& log) {
  // Giving memory back after each game, only to fault it in again, halves the pace of short games.
  ::mallopt(M_TRIM_THRESHOLD, 64 << 20);
  ::mallopt(M_MMAP_THRESHOLD, 16 << 20);
  SharedMemory::Id journal_id{};
  PluginNames plugins;
  MatchSettings settings;
  std::vector<int> cpus;
  unpack(runner.receive().value(), journal_id, plugins, settings, cpus);
  Journal journal(journal_id);
  watch_for_shortages(journal);
  const Registry registry(plugins.libraries, log);

  std::optional<Referee> referee;
  while (std::optional<std::string> message = runner.receive()) {
    Job job;
    unpack(std::move(*message), job, settings.openings.book);
    FinishedGame answer{.id = job.id};
    try {
      if (!referee) {
        pin_to(cpus);
        plugins.resolve(settings, registry);
        referee.emplace(BatchContext{settings, registry, log}, journal);
      }
      if (job.id == start_up_job) {
        referee->check_start_up(job);
      } else {
        answer = referee->play(job);
      }
    } catch (const std::exception& error) {
      answer.result.reason = shortage_in(error).value_or(printable(error.what()));
    }
    if (!runner.send(pack(answer))) return;
  }
}

}  // namespace

const HelperRole worker_role{"worker", play_jobs};

void send_batch(Channel& worker, const BatchContext& batch, const Journal& journal, int number) {
  const MatchSettings& settings = batch.settings;
  PluginNames plugins{batch.registry.libraries_for(*settings.game.game), settings.game.info().name};
  for (const PlayerSetup& player : settings.players) plugins.players.push_back(player.type->name);
  worker.send(pack(journal.id(), plugins, settings, settings.affinity.cpus_of(number)));
}

void send_job(Channel& worker, const BatchContext& batch, const Job& job) {
  std::vector<Opening> book;
  if (const Opening* opening = opening_for(batch, job)) book.push_back(*opening);
  worker.send(pack(job, book));
}

}  // namespace ply
