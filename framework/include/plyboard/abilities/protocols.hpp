#pragma once

// Not part of <plyboard/game.hpp>: a game that has dialects includes this header itself.

#include <plyboard/game/rules.hpp>

namespace ply {

/// How one protocol spells a game. Whatever is left out is spelt as the game does it: a move as
/// its token, and a position as its standard text.
struct ProtocolDialect {
  Protocol protocol = Protocol::xboard;

  /// The game's name for engines that play several: XBoard's `variant`, GTP's `set_game` and USI's
  /// option `UCI_Variant`. If it is empty, none is sent.
  std::string variant{};
  /// The values of the game's option `variant` that go by another name, each with that name.
  KeyValues other_variants{};

  /// Tokens that the protocol has another word for, each with that word.
  KeyValues named_moves{};
  /// The game has a column `i`, which the protocol calls `j`, and so on up the alphabet.
  bool skips_column_i = false;
  /// A side whose only move is `pass` is not asked for it, and its opponent is not told of it.
  bool omits_forced_passes = false;
  /// In GTP, a position can be set up by playing its pieces one by one, in any order.
  bool sets_up_by_playing = false;
  /// Or else, a private command of some GTP engines that takes what write_position() writes.
  std::string set_up_command{};
  /// The game's options that GTP's `boardsize` and `komi` stand for, if it has them.
  std::string size_option = "size";
  std::string komi_option = "komi";

  std::string (*write_move)(const State& state, Move move) = nullptr;
  /// Needed only where State::read_move() cannot read what write_move() writes.
  std::optional<Move> (*read_move)(const State& state, std::string_view text) = nullptr;
  /// For an XBoard engine that asks for standard algebraic notation.
  std::string (*write_san)(const State& state, Move move) = nullptr;

  std::string (*write_position)(const State& state) = nullptr;
  /// Gives what Game::parse() takes. May throw InputError.
  std::string (*read_position)(std::string_view text) = nullptr;
};

using ProtocolDialects = std::vector<ProtocolDialect>;

namespace ability {

/// The game can be played over XBoard's protocol, GTP or USI. Every game has UGI and UCI, and the
/// protocol that GameInfo::engines names, without this. The rules type has one more member:
///
///     static ply::ProtocolDialects protocols();
class Protocols {
 public:
  static constexpr std::string_view name = "protocols";

  virtual ~Protocols() = default;

  virtual const ProtocolDialects& dialects() const = 0;

  template <class R>
  static consteval bool check() {
    PLYBOARD_NEEDS("ability::Protocols", R::protocols(), ProtocolDialects,
                   "static ply::ProtocolDialects protocols()");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct Protocols::For final : Protocols {
  const ProtocolDialects& dialects() const override { return dialects_; }

 private:
  ProtocolDialects dialects_ = R::protocols();
};

}  // namespace ability

}  // namespace ply
