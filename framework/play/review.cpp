#include "play/review.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "record/game_record.hpp"
#include "search/shown_score.hpp"

namespace ply {

namespace {

struct Grade {
  std::string_view name;
  std::string_view heading;
  std::string_view glyph;
  double least_loss;  // of expectation
};

constexpr std::array<Grade, 4> grades{{{"sound", "", "", 0},
                                       {"inaccuracy", "Inaccuracy", "$6", 0.1},
                                       {"mistake", "Mistake", "$2", 0.2},
                                       {"blunder", "Blunder", "$4", 0.3}}};

const Grade& grade_of(Judgement judgement) {
  return grades.at(static_cast<std::size_t>(judgement));
}

/// 100 for the best move. It halves with each blunder's worth that the move gives away.
double accuracy_of(const ReviewedMove& reviewed, const State& state) {
  const double loss = expectation(reviewed.best.score, state) - expectation(reviewed.score, state);
  return 100 * std::exp2(-std::max(loss, 0.0) / grade_of(Judgement::blunder).least_loss);
}

Variation better_line(const RecordMove& entry, const State& before, const Line& best) {
  constexpr std::size_t plies_shown = 8;
  const std::unique_ptr<State> ahead = before.clone();
  Variation variation;
  MoveNumber count{entry.number, entry.side};
  for (const Move move : MoveSpan(best.moves).first(std::min(plies_shown, best.moves.size()))) {
    if (!variation.moves.empty()) count = next_number(*ahead, count);
    variation.moves.push_back(
        {.text = recorded_move(*ahead, move), .side = count.side, .number = count.number});
    ahead->push(move);
  }
  return variation;
}

}  // namespace

std::string_view name_of(Judgement judgement) { return grade_of(judgement).name; }

double expectation(const Score& score, const State& state) {
  const Game& game = state.game();
  if (score.mate) return *score.mate > 0 ? 1 : -1;
  if (game.has_chance() || !state.evaluate()) return score.hundredths / 100.0;
  return std::tanh(std::atanh(0.5) * score.hundredths / game.info().winning_lead);
}

Score one_ply_on(Score score) {
  if (!score.mate || std::abs(*score.mate) <= 1) return score;
  return Score::mate_in(*score.mate + (*score.mate > 0 ? -1 : 1));
}

Opinion Opinion::of(Score score, Side side, const State& state) {
  if (side == Side::second) {
    score.hundredths = -score.hundredths;
    if (score.mate) score.mate = -*score.mate;
  }
  return {score, std::clamp(expectation(score, state), -1.0, 1.0),
          shown_score(score, state.game().info())};
}

std::optional<Opinion> Opinion::at_end(const State& state) {
  const GameResult result = GameResult::of(state);
  if (!result.finished()) return std::nullopt;
  const int sign = !result.winner ? 0 : result.winner == Side::first ? 1 : -1;
  const int size = state.game().has_chance() ? 100 * result.points : Score::decisive;
  return Opinion{{sign * size}, static_cast<double>(sign), std::string(result.marker())};
}

bool is_choice(const State& state, Move move) {
  return !state.chance_to_move() && state.moves().size() > 1 &&
         std::ranges::count(state.moves(), move) > 0;
}

ReviewedMove judge(const State& state, Move played, Searcher& searcher, SearchLimits limits,
                   const std::stop_token& stop) {
  const SearchReport report = searcher.search(state, limits, stop, {});
  ReviewedMove reviewed{state.history().size(), report.lines.front().score, report.lines.front()};
  reviewed.at_least = reviewed.best.at_least;
  reviewed.fraction = reviewed.best.fraction;
  if (report.best_move() == played) return reviewed;
  // Searched deeper than its rival, as a move alone would be, it could be blamed for what both
  // miss.
  if (state.evaluate()) limits.depth = std::max(report.depth, 1);
  limits.only = {played};
  const Line own = searcher.search(state, limits, stop, {}).lines.front();
  reviewed.score = own.score;
  reviewed.at_least = own.at_least;
  reviewed.fraction = own.fraction;
  const double loss = expectation(reviewed.best.score, state) - expectation(reviewed.score, state);
  for (const Judgement judgement :
       {Judgement::inaccuracy, Judgement::mistake, Judgement::blunder}) {
    if (loss >= grade_of(judgement).least_loss) reviewed.judgement = judgement;
  }
  return reviewed;
}

bool review(const State& game, const Book& book, Searcher& searcher, const SearchLimits& limits,
            const std::stop_token& stop, const std::function<void(const ReviewedMove&)>& found) {
  searcher.reset(0);
  const std::unique_ptr<State> state = rewound(game);
  for (const Move move : game.history()) {
    if (is_choice(*state, move)) {
      ReviewedMove reviewed = judge(*state, move, searcher, limits, stop);
      reviewed.in_book = std::ranges::count(book.moves(*state), move, &BookMove::move) > 0;
      if (reviewed.in_book) reviewed.judgement = Judgement::sound;
      if (stop.stop_requested()) return false;
      found(reviewed);
    }
    state->push(move);
  }
  return true;
}

// A ply that was no choice changes nothing that a search could tell, so it has the value of the
// position after it. That makes a roll's luck show at the roll.
ReviewSummary summarise_review(const State& game, std::span<const ReviewedMove> moves) {
  const std::unique_ptr<State> state = game.clone();
  std::vector<std::optional<Opinion>> opinions(game.history().size());
  std::optional<Opinion> later = Opinion::at_end(game);
  PerSide<std::vector<double>> accuracies;
  for (std::size_t ply = opinions.size(); ply-- > 0;) {
    const bool ends_game = state->outcome().has_value();
    state->pop();
    opinions[ply] = later;
    // In a match, each game is judged on its own.
    if (state->outcome()) later = Opinion::at_end(*state);
    if (moves.empty() || moves.back().ply != ply) continue;
    const ReviewedMove& reviewed = moves.back();
    moves = moves.first(moves.size() - 1);
    const Side mover = state->to_move();
    if (!ends_game) opinions[ply] = Opinion::of(one_ply_on(reviewed.score), mover, *state);
    later = Opinion::of(reviewed.best.score, mover, *state);
    if (!reviewed.in_book) accuracies[mover].push_back(accuracy_of(reviewed, *state));
  }

  ReviewSummary summary;
  for (const std::optional<Opinion>& opinion : opinions) {
    if (!opinion && summary.after_plies.empty()) break;
    summary.after_plies.push_back(opinion ? *opinion : summary.after_plies.back());
  }
  for (const Side side : both_sides) {
    if (const std::vector<double>& own = accuracies[side]; !own.empty())
      summary.accuracy[side] =
          std::reduce(own.begin(), own.end()) / static_cast<double>(own.size());
  }
  return summary;
}

void annotate(RecordMove& entry, const State& before, const ReviewedMove& reviewed) {
  if (reviewed.judgement == Judgement::sound) return;
  const Grade& grade = grade_of(reviewed.judgement);
  const auto has_note = [&entry](const auto& fits) {
    return std::ranges::any_of(entry.notes, fits, &Note::text);
  };
  const Variation better = better_line(entry, before, reviewed.best);
  const std::string& best = better.moves.front().text;

  if (!has_note(
          [](const std::string& text) { return text.size() == 2 && text >= "$1" && text <= "$6"; }))
    entry.notes.insert(entry.notes.begin(), {Note::Kind::glyph, std::string(grade.glyph)});
  const auto shown = [&before](const Score& score, bool at_least) {
    return (at_least ? "at least " : "") + shown_score(score, before.game().info());
  };
  const std::string verdict =
      fmt::format("{} ({}). ", grade.heading, shown(reviewed.score, reviewed.at_least));
  if (!has_note([&](const std::string& text) {
        return text.starts_with(std::string(grade.heading) + " (");
      }))
    entry.notes.push_back(
        {.text = fmt::format("{}{} was best ({}).", verdict, best,
                             shown(reviewed.best.score, reviewed.best.at_least))});
  if (std::ranges::none_of(entry.variations, [&](const Variation& known) {
        return !known.moves.empty() && known.moves.front().text == best;
      }))
    entry.variations.push_back(better);
}

}  // namespace ply
