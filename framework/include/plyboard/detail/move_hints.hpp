#pragma once

#include <algorithm>
#include <utility>

#include <plyboard/abilities/chance.hpp>
#include <plyboard/abilities/search_hints.hpp>
#include <plyboard/detail/cell_reader.hpp>

namespace ply::detail {

/// Which moves are noisy, and which of those to try first. A game that does not say has its
/// captures found from its board: they are the moves that end on an enemy piece.
template <class R>
class MoveHints {
 public:
  static constexpr bool can_infer = !HasIsNoisy<R> && HasPlainBytes<R>;

  /// Null to infer nothing. `cells` must outlive this.
  void use(const CellReader* cells) {
    if (cells != nullptr && !cells->has_captures()) cells = nullptr;
    if (std::exchange(cells_, cells) != cells) forget();
  }
  void forget() { known_.assign(cells_ != nullptr ? slots : 0, {}); }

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
      const CellReader::Content* attacker = content_at(position, ends(position, move).from);
      return victim_of(position, move)->mobility -
             (attacker != nullptr ? attacker->mobility / 8 : 0);
    }
    return order_hint(position, move);
  }

 private:
  static constexpr int slot_bits = 13;
  static constexpr std::size_t slots = 1 << slot_bits;
  static constexpr CellPair nowhere{-1, -1};

  /// A move's paths, which are as slow to ask for as a view.
  struct Known {
    Move move = null_move;
    CellPair ends = nowhere;
  };

  CellPair ends(const R& position, Move move) const {
    const std::size_t slot = (move.bits * 0x9e3779b97f4a7c15) >> (64 - slot_bits);
    Known& known = known_[(slot & ~std::size_t{1}) | static_cast<std::size_t>(position.to_move())];
    if (known.move != move) [[unlikely]]
      known = {move, ends_of(position.paths(move), cells_->cells()).value_or(nowhere)};
    return known.ends;
  }

  const CellReader::Content* content_at(const R& position, int cell) const {
    if (cell < 0) return nullptr;
    const CellReader::ContentId id = cells_->read(bytes_of(position), position.to_move(), cell);
    return id != CellReader::unknown ? &cells_->contents()[id] : nullptr;
  }

  const CellReader::Content* victim_of(const R& position, Move move) const {
    if (chance_to_move(position)) return nullptr;
    const CellReader::Content* met = content_at(position, ends(position, move).to);
    return met != nullptr && met->owner == opponent(position.to_move()) ? met : nullptr;
  }

  const CellReader* cells_ = nullptr;
  mutable std::vector<Known> known_;
};

}  // namespace ply::detail
