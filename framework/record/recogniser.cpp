#include "record/recogniser.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/phrases.hpp"
#include "record/recorded_setup.hpp"
#include "record/replay.hpp"

namespace ply {

namespace {

/// What speaks for a game, the weightiest first.
struct Evidence {
  bool has_its_fixed_tags = false;
  bool has_their_names = false;  // as another variant of the game has, which it can then refuse
  bool fits = false;
  std::size_t plies_before_a_misfit = 0;
  bool understands_result = false;
  bool is_previous = false;
  bool is_mentioned = false;
  bool has_its_extension = false;
  bool has_its_order_of_players = false;
  bool has_its_form = false;
  bool ends_there = false;
  bool stands_its_ground = false;

  auto operator<=>(const Evidence&) const = default;
};

bool has_fixed_tags(const Record& record, const RecordDialect& dialect) {
  if (const Tag* tag = dialect.variant_tag.empty() ? nullptr : record.find(dialect.variant_tag))
    return variant_in(*tag, dialect).has_value();
  return !dialect.fixed_tags.empty() &&
         std::ranges::all_of(dialect.fixed_tags, [&](const auto& fixed) {
           const Tag* found = record.find(fixed.first);
           return found != nullptr && trim(split(found->value, ',').front()) == fixed.second;
         });
}

bool has_extension(const Record& record, const RecordDialect& dialect) {
  return dialect.standard &&
         lower_case(std::filesystem::path(record.source).extension().string()) ==
             "." + dialect.extension;
}

bool has_names_of_fixed_tags(const Record& record, const RecordDialect& dialect) {
  return has_extension(record, dialect) &&
         std::ranges::any_of(dialect.fixed_tags, [&](const auto& fixed) {
           return record.find(fixed.first) != nullptr;
         });
}

bool mentions(const Record& record, const GameInfo& game) {
  return std::ranges::any_of(std::array{"Event", "Site"}, [&](std::string_view name) {
    const Tag* tag = record.find(name);
    const std::string text = tag != nullptr ? lower_case(tag->value) : "";
    return text.find(game.name) != std::string::npos ||
           (!game.title.empty() && text.find(lower_case(game.title)) != std::string::npos);
  });
}

bool lists_players_in_order(const Record& record, const RecordDialect& dialect) {
  const Tag* first = record.find(dialect.player_tags.first);
  const Tag* second = record.find(dialect.player_tags.second);
  return first != nullptr && second != nullptr && first < second;
}

// Only a game with a standard of its own is written with the usual tags and no Game tag.
bool has_standard_form(const Record& record, const RecordDialect& dialect) {
  return dialect.standard && record.find("Event") != nullptr && record.find("Result") != nullptr;
}

// Nearly any list of cells is a game of Go or Gomoku. So a record that starts like another game is
// more likely a bad one of that, unless it is one of these to the very end.
void doubt_games_that_give_way(std::vector<std::pair<const Game*, Evidence>>& all,
                               std::size_t length) {
  const std::size_t telling = std::clamp<std::size_t>(length / 2, 2, 6);
  const bool is_claimed = std::ranges::any_of(all, [telling](const auto& each) {
    const Evidence& evidence = each.second;
    const std::size_t plies = evidence.plies_before_a_misfit;
    const bool has_its_tags = evidence.has_its_form && evidence.has_its_order_of_players;
    return evidence.stands_its_ground &&
           (plies >= telling || evidence.is_mentioned || (evidence.is_previous && plies > 0) ||
            (has_its_tags && evidence.has_its_extension));
  });
  for (auto& [game, evidence] : all) {
    const bool is_plainly_its_own =
        evidence.has_its_fixed_tags || (evidence.fits && evidence.has_its_extension);
    if (is_claimed && game->info().gives_way && !is_plainly_its_own && !evidence.ends_there &&
        !evidence.is_mentioned && !evidence.is_previous)
      evidence = {};
  }
}

bool changes_the_start(const Tag& tag) {
  if (std::string_view("FfVvOoGg").find(tag.name.front()) == std::string_view::npos) return false;
  const std::string name = lower_case(tag.name);
  return name == "fen" || name == "variant" || name == "gametype" || name.starts_with("option_");
}

}  // namespace

const Game& GameRecogniser::recognise(const Record& record) {
  if (const Game* named = named_game(record)) return *(previous_ = named);
  if (continues_file(record)) return *previous_;
  const std::vector<const Game*> best = best_fits(record);
  if (best.size() == 1) return *(previous_ = best.front());

  // Games that all fail at the same place are no choice to offer: any will name the fault.
  const bool all_fail = record.flaw || !fit_of(record, *candidate(*best.front()).setup).is_whole;
  const auto fallback = std::ranges::find(best, settings_.fallback,
                                          [](const Game* game) { return game->info().name; });
  if (all_fail || (record.moves.empty() && fallback != best.end()))
    return fallback != best.end() ? **fallback : *best.front();
  std::vector<std::string> names;
  names.reserve(best.size());
  for (const Game* game : best) names.push_back(game->info().name);
  throw LineError(record.source, record.first_line,
                  fmt::format("this could be a game of {}; {}", one_of(names), settings_.advice));
}

GameRecogniser::Candidate& GameRecogniser::candidate(const Game& game) {
  const auto [entry, is_new] = candidates_.try_emplace(&game);
  Candidate& found = entry->second;
  for (const bool as_given : {true, false}) {
    if (!is_new || found.start) break;
    try {
      const GameSetup setup = as_given ? settings_.set_up(game) : set_up(game);
      found.start = setup.start();
      found.setup = setup;
    } catch (const InputError&) {
      continue;
    }
  }
  return found;
}

const Game* GameRecogniser::named_game(const Record& record) const {
  const Tag* tag = record.find("Game");
  if (tag == nullptr) return nullptr;
  for (const Game* game : settings_.games) {
    if (lower_case(tag->value) == game->info().name) return game;
  }
  if (record.find(format_tag) != nullptr) {
    throw LineError(record.source, tag->line,
                    fmt::format("the game {} is not loaded; give its plugin with --plugins",
                                quote(tag->value)));
  }
  const auto named = std::ranges::find_if(
      settings_.games, [tag](const Game* game) { return is_name_of(game->info(), tag->value); });
  return named != settings_.games.end() ? *named : nullptr;
}

// Most files hold one game, so a few plies are enough to tell that this is one more of it.
bool GameRecogniser::continues_file(const Record& record) {
  constexpr std::size_t telling = 6;
  if (previous_ == nullptr || record.moves.size() <= telling || !candidate(*previous_).start)
    return false;
  if (std::ranges::any_of(record.tags, changes_the_start))
    return fit_of(record, *candidate(*previous_).setup, telling).is_whole;
  State& state = *candidate(*previous_).start;
  for (const RecordMove& entry : std::span(record.moves).first(telling)) {
    std::optional<Move> move = state.read_move_quickly(entry.text);
    if (!move) {
      const std::vector<Move> matches = state.read_move(entry.text).matches;
      if (matches.size() != 1) break;
      move = matches.front();
    }
    state.push(*move);
  }
  const bool fits = state.history().size() == telling;
  while (!state.history().empty()) state.pop();
  return fits;
}

std::vector<const Game*> GameRecogniser::best_fits(const Record& record) {
  // The tag may only number the games of a match. If it names one, that is not among ours.
  const Tag* tag = record.find("Game");
  const bool names_another = tag != nullptr && is_prose(tag->value);
  std::vector<std::pair<const Game*, Evidence>> all;
  for (const Game* game : settings_.games) {
    const RecordDialect& dialect = game->info().records;
    if (!candidate(*game).setup ||
        (!dialect.standard && (names_another || record.find(format_tag) != nullptr)))
      continue;
    const Fit fit = fit_of(record, *candidate(*game).setup);
    const Evidence evidence{.has_its_fixed_tags = has_fixed_tags(record, dialect),
                            .has_their_names = has_names_of_fixed_tags(record, dialect),
                            .fits = fit.is_whole,
                            .plies_before_a_misfit = fit.is_whole ? 0 : fit.plies,
                            .understands_result = fit.is_whole && fit.understands_result,
                            .is_previous = game == previous_,
                            .is_mentioned = mentions(record, game->info()),
                            .has_its_extension = has_extension(record, dialect),
                            .has_its_order_of_players = lists_players_in_order(record, dialect),
                            .has_its_form = has_standard_form(record, dialect),
                            .ends_there = fit.ends_there,
                            .stands_its_ground = !game->info().gives_way};
    all.emplace_back(game, evidence);
  }
  doubt_games_that_give_way(all, record.moves.size());
  std::vector<const Game*> best;
  Evidence most;
  for (const auto& [game, evidence] : all) {
    if (evidence > most) best.clear(), most = evidence;
    if (evidence == most) best.push_back(game);
  }
  if (best.empty() ||
      (names_another && !most.fits && most.plies_before_a_misfit == 0 && !record.flaw)) {
    std::vector<std::string> known;
    known.reserve(settings_.games.size());
    for (const Game* game : settings_.games) known.push_back(game->info().name);
    throw LineError(record.source, tag != nullptr ? tag->line : record.first_line,
                    unknown_name("game", tag != nullptr ? tag->value : settings_.fallback, known));
  }
  return best;
}

}  // namespace ply
