#include "movegen.hpp"

namespace chess {

namespace {

// A king, nine queens and the other six pieces, each on its best square, stay below this.
constexpr std::size_t most_moves = 336;

enum class Wanted { all, noisy, quiet };

/// Writes legal moves only: checks narrow the targets, and a pinned piece keeps to its line.
template <Side us, Wanted wanted>
class Generator {
 public:
  Generator(const Position& position, Move* out)
      : position_(position),
        out_(out),
        own_(position.pieces(us)),
        enemy_(position.pieces(them)),
        occupied_(own_ | enemy_),
        king_(position.king_square(us)) {}

  [[gnu::always_inline]] Move* run() {
    const Bitboard landings = wanted == Wanted::all     ? ~own_
                              : wanted == Wanted::noisy ? enemy_
                                                        : ~occupied_;
    const Bitboard checkers = position_.checkers();
    if (!several(checkers)) {
      const Bitboard answers =
          checkers == 0 ? ~Bitboard{0} : checkers | between(king_, lowest(checkers));
      const Bitboard pinned = position_.pinned();
      add_pawn_moves(pinned, answers);
      add_piece_moves(pinned, landings & answers);
      if (wanted != Wanted::noisy && checkers == 0) add_castling();
    }
    for (const Square to : Squares{king_attacks(king_) & landings}) {
      if (!attacked(to, occupied_ ^ bit(king_))) *out_++ = make_move(king_, to);
    }
    return out_;
  }

 private:
  static constexpr Side them = opponent(us);
  static constexpr Bitboard last_rank = relative_rank(us, 7);

  [[gnu::always_inline]] bool attacked(Square target, Bitboard occupancy) const {
    const Bitboard leapers = (pawn_attacks(us, target) & position_.pieces(pawn)) |
                             (knight_attacks(target) & position_.pieces(knight)) |
                             (king_attacks(target) & position_.pieces(king));
    if ((leapers & enemy_) != 0) return true;
    for (const Square slider : Squares{position_.sliders_facing(target, them)}) {
      if ((between(target, slider) & occupancy) == 0) return true;
    }
    return false;
  }

  [[gnu::always_inline]] void add_pawn_moves(Bitboard pinned, Bitboard answers) {
    const Bitboard pawns = position_.pieces(pawn) & own_;
    const auto free_along = [&](Bitboard line) { return pawns & (~pinned | line); };
    const Bitboard rising = attack_tables.diagonal[king_];
    const Bitboard falling = attack_tables.anti_diagonal[king_];

    const Bitboard pushed = ahead(us, free_along(file_mask(file_of(king_)))) & ~occupied_;
    const Bitboard westward = ahead(us, west(free_along(us == white ? falling : rising)));
    const Bitboard eastward = ahead(us, east(free_along(us == white ? rising : falling)));
    const Bitboard takes = enemy_ & answers & (wanted == Wanted::quiet ? last_rank : ~Bitboard{0});
    add_pawn_steps(westward & takes, forward(us) - 1);
    add_pawn_steps(eastward & takes, forward(us) + 1);
    add_pawn_steps(pushed & answers & (wanted == Wanted::noisy ? last_rank : ~Bitboard{0}),
                   forward(us));
    if constexpr (wanted != Wanted::noisy) {
      const Bitboard twice = ahead(us, pushed) & relative_rank(us, 3) & ~occupied_ & answers;
      for (const Square to : Squares{twice}) *out_++ = make_move(to - 2 * forward(us), to);
    }
    if (const Square target = position_.en_passant_square(); target != 0 && wanted != Wanted::quiet)
        [[unlikely]] {
      for (const Square from : Squares{position_.en_passant_capturers(target)}) {
        *out_++ = make_move(from, target, en_passant);
      }
    }
  }

  [[gnu::always_inline]] void add_pawn_steps(Bitboard targets, int step) {
    if (targets == 0) return;
    for (const Square to : Squares{targets & ~last_rank}) *out_++ = make_move(to - step, to);
    for (const Square to : Squares{targets & last_rank}) {
      if constexpr (wanted != Wanted::quiet) *out_++ = make_move(to - step, to, queen);
      if constexpr (wanted != Wanted::noisy) {
        for (const PieceType type : {knight, rook, bishop})
          *out_++ = make_move(to - step, to, type);
      }
    }
  }

  [[gnu::always_inline]] void add_piece_moves(Bitboard pinned, Bitboard targets) {
    const auto allowed = [&](Square from) {
      return contains(pinned, from) ? targets & line_through(king_, from) : targets;
    };
    for (const Square from : Squares{position_.pieces(knight) & own_ & ~pinned}) {
      add_moves(from, knight_attacks(from) & targets);
    }
    for (const Square from : Squares{position_.diagonal_sliders() & own_}) {
      add_moves(from, bishop_attacks(from, occupied_) & allowed(from));
    }
    // A rook that its own pieces hem in, as in the opening, is not worth a look-up.
    const Bitboard beside_room = west(~own_) | east(~own_) | ahead(us, ~own_) | ahead(them, ~own_);
    for (const Square from : Squares{position_.straight_sliders() & own_ & beside_room}) {
      add_moves(from, rook_attacks(from, occupied_) & allowed(from));
    }
  }

  [[gnu::always_inline]] void add_moves(Square from, Bitboard targets) {
    for (const Square to : Squares{targets}) *out_++ = make_move(from, to);
  }

  [[gnu::always_inline]] void add_castling() {
    for (const Square rook_from : Squares{position_.castling_rooks() & own_}) {
      // The usual obstacle, and quicker to find than the whole path.
      if ((between(king_, rook_from) & occupied_) != 0) continue;
      const Move castle = make_move(king_, rook_from, castling);
      if ((castling_path(castle) & occupied_) != 0) continue;
      // In Chess960 the rook may be all that shields the king's square.
      const Bitboard without_rook = occupied_ ^ bit(rook_from);
      bool safe = !attacked(castled_king(castle), without_rook);
      for (const Square crossed : Squares{between(king_, castled_king(castle))}) {
        safe = safe && !attacked(crossed, occupied_);
      }
      if (safe) *out_++ = castle;
    }
  }

  const Position& position_;
  Move* out_;
  Bitboard own_;
  Bitboard enemy_;
  Bitboard occupied_;
  Square king_;
};

template <Wanted wanted>
Move* generate(const Position& position, Move* out) {
  return position.mover() == white ? Generator<white, wanted>(position, out).run()
                                   : Generator<black, wanted>(position, out).run();
}

}  // namespace

void generate_moves(const Position& position, ply::MoveList& list) {
  list.commit(generate<Wanted::all>(position, list.room_for(most_moves)));
}

void generate_noisy_moves(const Position& position, ply::MoveList& list) {
  list.commit(generate<Wanted::noisy>(position, list.room_for(most_moves)));
}

void generate_quiet_moves(const Position& position, ply::MoveList& list) {
  list.commit(generate<Wanted::quiet>(position, list.room_for(most_moves)));
}

bool is_legal(const Position& position, Move move) {
  const Square from = from_square(move);
  const Square to = to_square(move);
  if (!contains(position.pieces(position.mover()), from)) return false;
  if (kind_of(move) == normal &&
      (position.type_on(from) != pawn || (rank_of(to) != 0 && rank_of(to) != 7)))
    return contains(position.reach(from), to) && position.keeps_king_safe(from, to);
  std::array<Move, most_moves> moves;
  Move* end = generate<Wanted::all>(position, moves.data());
  return std::find(moves.data(), end, move) != end;
}

bool has_legal_move(const Position& position) {
  std::array<Move, most_moves> moves;
  return generate<Wanted::all>(position, moves.data()) != moves.data();
}

}  // namespace chess
