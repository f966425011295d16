#pragma once

// Which protocols a game has and how they spell it, for both ends of the pipe.

#include <plyboard/abilities/protocols.hpp>

namespace ply::protocol {

/// As users write it: `uci`, `ugi`, `xboard`, `gtp` or `usi`.
std::string_view name_of(Protocol protocol);
std::optional<Protocol> protocol_named(std::string_view name);
std::vector<std::string> protocol_names();

/// A game's ProtocolDialect, with all that it leaves out filled in.
class Dialect {
 public:
  /// None if the game lacks that protocol.
  static std::optional<Dialect> find(const Game& game, Protocol protocol);
  /// Throws an InputError that names the protocols which the game has.
  static Dialect of(const Game& game, Protocol protocol);

  Protocol protocol() const { return declared_.protocol; }
  const ProtocolDialect& declared() const { return declared_; }

  std::string write_move(const State& state, Move move) const;
  /// None unless `text` spells exactly one legal move.
  std::optional<Move> read_move(const State& state, std::string_view text) const;
  /// The protocol's name for the cell that the game calls `name`.
  std::string write_cell(std::string_view name) const;
  /// The forced pass that is due, if the protocol leaves those out.
  std::optional<Move> omitted_pass(const State& state) const;

  std::string write_position(const State& state) const;
  /// Gives what GameSetup::set_position() takes. Throws InputError.
  std::string read_position(std::string_view text) const;

  /// The protocol's name for the game under these options; may be empty.
  std::string variant(const Options& options) const;
  /// Each such name, with the value of the game's option `variant` that it stands for. That value
  /// is empty for the usual game, which comes first.
  KeyValues variants() const;

  /// For GTP: the rows of the board.
  static int board_size(const State& state);
  /// For GTP: the game's options for `boardsize` and `komi`. Null if it has no such option.
  const OptionSpec* size_option() const { return option_named(declared_.size_option); }
  const OptionSpec* komi_option() const { return option_named(declared_.komi_option); }
  /// For GTP: `black` or `white`.
  std::string_view colour_of(Side side) const;
  /// For GTP: reads `b`, `black`, `w` and `white`, in any case.
  std::optional<Side> side_of(std::string_view colour) const;

 private:
  Dialect(const Game& game, ProtocolDialect declared)
      : game_(&game.info()), declared_(std::move(declared)) {}
  const OptionSpec* option_named(std::string_view name) const;

  const GameInfo* game_;
  ProtocolDialect declared_;
};

}  // namespace ply::protocol
