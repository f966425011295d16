#include "tables.hpp"

namespace chess {

namespace {

// Kinds count down from the king, as the names of endings do.
constexpr int table_kind_of(int type) { return king - type; }

}  // namespace

ply::TablePieces table_pieces() {
  ply::TablePieces all{.cells = 64, .ignored_options = {"variant", "start"}};
  for (int type = king; type >= pawn; --type)
    all.kinds.push_back({.name = std::string(piece_names.at(type))});
  all.kinds[table_kind_of(king)].least = all.kinds[table_kind_of(king)].most = 1;
  all.symmetries.resize(7);
  for (Square square = 0; square < 64; ++square) {
    const int rank = rank_of(square);
    const bool holds_pawns = rank > 0 && rank < 7;
    all.kinds[table_kind_of(pawn)].advance[white].push_back(holds_pawns ? rank : -1);
    all.kinds[table_kind_of(pawn)].advance[black].push_back(holds_pawns ? 7 - rank : -1);
    all.for_other_side.push_back(square ^ 56);
    for (int way = 1; way < 8; ++way) {
      const Square turned = (way & 4) != 0 ? square_at(rank, file_of(square)) : square;
      all.symmetries[way - 1].push_back(turned ^ ((way & 1) != 0 ? 7 : 0) ^
                                        ((way & 2) != 0 ? 56 : 0));
    }
  }
  return all;
}

bool list_pieces(const Position& position, ply::Placement& placement) {
  // No table is larger, and a search asks at every node.
  constexpr int most_pieces = 8;
  placement.clock = position.reversible_plies();
  if (count(position.occupied()) > most_pieces) return false;
  for (const Square square : Squares{position.occupied()})
    placement.add(position.side_on(square), table_kind_of(position.type_on(square)), square);
  return position.castling_rooks() == 0 && position.en_passant_square() == 0;
}

bool set_pieces(Position& position, const ply::Placement& placement) {
  position = Position(position.chess960());
  for (const ply::Placement::Piece& piece : placement)
    position.put(piece.owner, static_cast<PieceType>(table_kind_of(piece.kind)), piece.cell);
  position.set_mover(placement.mover);
  position.set_counters(placement.clock, 1);
  const Square waiting_king = position.king_square(opponent(placement.mover));
  return (position.attackers(waiting_king, position.occupied()) &
          position.pieces(placement.mover)) == 0;
}

}  // namespace chess
