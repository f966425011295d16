#pragma once

#include <algorithm>
#include <utility>

#include <plyboard/abilities/chance.hpp>
#include <plyboard/abilities/search_hints.hpp>
#include <plyboard/detail/cell_reader.hpp>
#include <plyboard/detail/move_ends.hpp>

namespace ply::detail {

/// Which moves are noisy, and which of those to try first. A game that does not say has its
/// captures found from its board: they are the moves that end on an enemy piece.
template <class R>
class MoveHints {
 public:
  static constexpr bool can_infer = !HasIsNoisy<R> && !HasChance<R> && HasPlainBytes<R>;

  /// Null to infer nothing. `cells` must outlive this.
  void use(const CellReader* cells) {
    if (cells != nullptr && !cells->has_captures()) cells = nullptr;
    if (std::exchange(cells_, cells) != cells) forget();
  }
  void forget() { ends_.reset(cells_ != nullptr ? cells_->cells() : 0); }

  bool is_noisy(const R& position, Move move) const {
    if constexpr (can_infer) return cells_ != nullptr && victim_of(position, move) != nullptr;
    return detail::is_noisy(position, move);
  }

  void noisy_moves([[maybe_unused]] const R& position, [[maybe_unused]] MoveList& list) const {
    if constexpr (HasNoisyMoves<R>) {
      position.noisy_moves(list);
    } else if (can_infer && cells_ != nullptr) {
      position.moves(list);
      list.commit(std::remove_if(list.begin(), list.end(),
                                 [&](Move move) { return !is_noisy(position, move); }));
    }
  }

  /// For a noisy move. The most valuable victim comes first and then the least valuable attacker
  /// (MVV-LVA), where a piece is worth the moves that it usually has.
  int noisy_order(const R& position, Move move) const {
    if constexpr (can_infer && !HasOrderHint<R>) {
      const CellReader::Content* attacker = content_at(position, ends_.of(position, move).from);
      return victim_of(position, move)->mobility -
             (attacker != nullptr ? attacker->mobility / 8 : 0);
    }
    return order_hint(position, move);
  }

 private:
  const CellReader::Content* content_at(const R& position, int cell) const {
    if (cell < 0) return nullptr;
    const CellReader::ContentId id = cells_->read(bytes_of(position), position.to_move(), cell);
    return id != CellReader::unknown ? &cells_->contents()[id] : nullptr;
  }

  const CellReader::Content* victim_of(const R& position, Move move) const {
    const MoveEnds ends = ends_.of(position, move);
    if (ends.from == MoveEnds::nowhere) return nullptr;
    const CellReader::Content* met = content_at(position, ends.to);
    return met != nullptr && met->owner == opponent(position.to_move()) ? met : nullptr;
  }

  const CellReader* cells_ = nullptr;
  mutable MoveEndsCache ends_;
};

}  // namespace ply::detail
