#include <plyboard/detail/tablebases.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

#include "tables/table_folders.hpp"

namespace ply::detail {

namespace {

/// As it stands with the position's own clock.
TableValue value_now(const TableFolders::Entry& entry, int clock) {
  return distance_of(entry.value) > entry.header->move_limit - clock ? table_draw : entry.value;
}

/// Weighs the moves of a State by the tables that were made.
class TableJudge {
 public:
  TableJudge(const TableFolders& tables, const State& state)
      : tables_(tables), state_(state.clone()), header_(tables.tables().front().file.header()) {}

  // Going by the moves, and not by the position's own entry, sees a repetition that one would bring
  // about, and copes with a right to take en passant.
  std::optional<TableVerdict> verdict() {
    TableVerdict verdict;
    const std::optional<TableValue> best = best_of_moves(1, &verdict.moves);
    if (!best || (best == table_draw && !tables_.rules().knows_draws())) return std::nullopt;
    verdict.prospect = prospect_of(*best);
    if (best != table_draw) verdict.distance = distance_of(*best);
    verdict.distance_is_to_end = !header_.has_clock;
    return verdict;
  }

 private:
  std::optional<TableValue> best_of_moves(int lookahead, std::vector<Move>* best_moves) {
    const Side mover = state_->to_move();
    std::optional<TableValue> best;
    for (const Move move : state_->moves()) {
      state_->push(move);
      Placement placement;
      const std::optional<TableValue> next = value(placement, lookahead);
      state_->pop();
      if (!next) return std::nullopt;
      const TableValue own =
          value_of_move(*next, placement.mover == mover, header_.has_clock && placement.clock == 0,
                        no_move_limit);
      if (best_moves != nullptr && own > best) best_moves->clear();
      if (best_moves != nullptr && own >= best) best_moves->push_back(move);
      best = std::max(best.value_or(own), own);
    }
    return best;
  }

  std::optional<TableValue> value(Placement& placement, int lookahead) {
    const bool is_whole = tables_.rules().describe(*state_, placement);
    if (const std::optional<Outcome> outcome = state_->outcome())
      return table_value(prospect_of(*outcome, state_->to_move()), 0);
    if (!is_whole) return lookahead > 0 ? best_of_moves(lookahead - 1, nullptr) : std::nullopt;
    const std::optional<TableFolders::Entry> entry = tables_.find(placement);
    return entry ? std::optional(value_now(*entry, placement.clock)) : std::nullopt;
  }

  const TableFolders& tables_;
  std::unique_ptr<State> state_;
  const TableHeader& header_;
};

bool has_other_files(std::string_view folder) {
  std::error_code error;
  return std::ranges::any_of(std::filesystem::directory_iterator(folder, error),
                             [](const auto& entry) {
                               return entry.path().extension() != TableFile::extension &&
                                      !entry.path().filename().native().starts_with('.');
                             });
}

std::string why_no_tables(const Game& game, std::string_view folder) {
  std::error_code error;
  if (const std::filesystem::directory_iterator listing(folder, error); error)
    return fmt::format("cannot read the tables in {}: {}", quote(folder), error.message());
  return fmt::format("{} holds no endgame tables; 'plyboard tables make {}' makes them",
                     quote(folder), game.info().name);
}

}  // namespace

Tablebases::Tablebases(const Game& game, const std::string& folders, OpenOwn open_own) {
  std::vector<std::filesystem::path> files;
  std::vector<std::string_view> others;
  for (const std::string_view folder : split(folders, ':')) {
    const std::vector<std::filesystem::path> found = table_files_in(folder);
    files.insert(files.end(), found.begin(), found.end());
    if (found.empty() ? !folder.empty() : open_own != nullptr && has_other_files(folder))
      others.push_back(folder);
  }
  if (files.empty() && open_own != nullptr) {
    own_ = open_own(folders, warnings);
    return;
  }
  if (files.empty()) {
    table_rules_of(set_up(game));
    throw InputError(why_no_tables(game, others.empty() ? folders : others.front()));
  }
  made_ = std::make_unique<TableFolders>(game, files);
  rules_ = &made_->rules();
  most_pieces_ = made_->most_pieces();
  try {
    if (open_own != nullptr && !others.empty())
      own_ = open_own(fmt::format("{}", fmt::join(others, ":")), warnings);
  } catch (const InputError& error) {
    warnings.push_back(fmt::format("{}; only Plyboard's own tables are used", error.what()));
  }
  for (const std::string_view folder : open_own == nullptr ? others : decltype(others){})
    warnings.push_back(why_no_tables(game, folder));
}

Tablebases::~Tablebases() = default;

bool Tablebases::fit(const Options& options) const {
  try {
    require_fit(options);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void Tablebases::require_fit(const Options& options) const {
  if (made_) made_->require_fit(options);
}

std::optional<TableVerdict> Tablebases::judge(const State& state) const {
  require_fit(state.options());
  std::optional<TableVerdict> verdict = own_ ? own_->judge(state) : std::nullopt;
  if (verdict || !made_) return verdict;
  Placement placement;
  const bool is_whole = rules_->describe(state, placement);
  if (placement.size > most_pieces_ || (is_whole && !made_->find(placement)) || state.outcome())
    return std::nullopt;
  return TableJudge(*made_, state).verdict();
}

std::optional<Prospect> Tablebases::judge_with_fresh_clock(const State& state) const {
  Placement placement;
  if (!made_ || !rules_->describe(state, placement)) return std::nullopt;
  placement.clock = 0;
  return probe_placement(placement);
}

std::optional<Prospect> Tablebases::probe_placement(const Placement& placement) const {
  const std::optional<TableFolders::Entry> entry = made_->find(placement);
  if (!entry) return std::nullopt;
  const TableValue value = value_now(*entry, placement.clock);
  if (value == table_draw && !rules_->knows_draws()) return std::nullopt;
  return prospect_of(value);
}

}  // namespace ply::detail
