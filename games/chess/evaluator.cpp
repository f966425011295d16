#include "evaluator.hpp"

#include "endgames.hpp"
#include "pawn_terms.hpp"
#include "piece_terms.hpp"

namespace chess {

namespace {

// Terms are counted for White here, and turned round for the mover at the end.

Bitboard count_pawns(const Position& position, ply::Tally& tally) {
  const Bitboard white_passers = PawnTerms<white>(position, tally).count_all();
  return white_passers | PawnTerms<black>(position, tally).count_all();
}

void count_pieces(const Position& position, Bitboard passed, ply::Tally& tally) {
  PieceTerms<white> of_white(position, tally);
  PieceTerms<black> of_black(position, tally);
  of_white.count_pieces();
  of_black.count_pieces();
  of_white.count_contacts(of_black.control, passed);
  of_black.count_contacts(of_white.control, passed);
  tally.add(term("tempo"), position.mover() == white ? 1 : -1);
  if (const std::optional<Side> winner = pawn_race_winner(position, passed))
    tally.add(term("passer_wins_race"), winner == white ? 1 : -1);
}

}  // namespace

ply::Blend count_terms(const Position& position, ply::Tally& tally) {
  static const ply::Weights no_weights = [] {
    std::size_t size = 0;
    for (const ply::TermSpec& spec : term_specs) size += spec.size;
    return ply::Weights(size);
  }();
  std::vector<ply::Tally::Count> counts;
  ply::Tally for_white(no_weights, &counts);
  const Bitboard passed = count_pawns(position, for_white);
  count_pieces(position, passed, for_white);
  for (const auto& [index, times] : counts)
    tally.add(index, position.mover() == white ? times : -times);
  return blend_for(position, passed);
}

[[gnu::flatten]] int Evaluator::evaluate(const Position& position) {
  const PawnEntry& pawns = pawn_entry(position);
  ply::Tally tally(weights_);
  count_pieces(position, pawns.passed, tally);
  return blend_for(position, pawns.passed)
      .score((pawns.sum + tally.sum()) * (position.mover() == white ? 1 : -1));
}

const Evaluator::PawnEntry& Evaluator::pawn_entry(const Position& position) {
  const std::uint64_t key = position.pawn_hash() ^
                            zobrist.piece[0][king][position.king_square(white)] ^
                            zobrist.piece[1][king][position.king_square(black)];
  PawnEntry& entry = pawn_cache_[key >> (64 - cache_bits)];
  if (entry.key != key) {
    ply::Tally tally(weights_);
    const Bitboard passed = count_pawns(position, tally);
    entry = {key, passed, tally.sum()};
  }
  return entry;
}

}  // namespace chess
