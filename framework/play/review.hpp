#pragma once

// The computer's opinion of the moves of a finished game.

#include <plyboard/search/searcher.hpp>

#include "record/book.hpp"
#include "record/record.hpp"

namespace ply {

enum class Judgement { sound, inaccuracy, mistake, blunder };

std::string_view name_of(Judgement judgement);

/// The result that the mover can expect, from -1 to 1; with dice, in points.
double expectation(const Score& score, const State& state);

/// A move's score once the move is on the board, which brings a forced end a ply nearer.
Score one_ply_on(Score score);

struct ReviewedMove {
  std::size_t ply = 0;  ///< from 0
  Score score{};        ///< for the mover, after the move played
  Line best{};
  Judgement judgement = Judgement::sound;
  bool at_least = false;  ///< `score` is only a lower bound
  bool in_book = false;   ///< so it is sound, whatever its score
  double fraction = 0;    ///< as Line::fraction, of `score`
};

/// Who stands better, for the side that opens, so that a bar or a graph does not swing with the
/// turn.
struct Opinion {
  Score score{};
  double advantage = 0;  ///< from -1 to 1
  std::string text{};    ///< the score, or the result where the rules have ended the game

  /// `score` is for `side`, in a position of the same game as `state`.
  static Opinion of(Score score, Side side, const State& state);
  /// None unless the rules have ended the game.
  static std::optional<Opinion> at_end(const State& state);
};

struct ReviewSummary {
  std::vector<Opinion> after_plies{};  ///< for each ply; empty if the game had no choice and no end
  /// From 0 to 100; none for a side that chose no move outside the book.
  PerSide<std::optional<double>> accuracy{};
};

/// Whether `move`, which is about to be played from `state`, is one that a review judges.
bool is_choice(const State& state, Move move);

/// For the move `played` from `state`.
ReviewedMove judge(const State& state, Move played, Searcher& searcher, SearchLimits limits,
                   const std::stop_token& stop);

/// Searches each move of `game`'s history that was a choice, and tells `found` of it. Returns false
/// if it was stopped first.
bool review(const State& game, const Book& book, Searcher& searcher, const SearchLimits& limits,
            const std::stop_token& stop, const std::function<void(const ReviewedMove&)>& found);

/// `moves` are all that review() found, in order.
ReviewSummary summarise_review(const State& game, std::span<const ReviewedMove> moves);

/// Marks a move that is not sound with a glyph, a comment and the better line, unless it has them.
/// `before` is the position that it was played from.
void annotate(RecordMove& entry, const State& before, const ReviewedMove& reviewed);

}  // namespace ply
