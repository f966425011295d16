#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <plyboard/base/options.hpp>
#include <plyboard/base/random.hpp>
#include <plyboard/game/features.hpp>
#include <plyboard/game/move.hpp>
#include <plyboard/game/outcome.hpp>
#include <plyboard/game/view.hpp>
#include <plyboard/game/weights.hpp>

namespace ply {

class Game;

/// A game in progress, with its history. PLYBOARD_GAME implements it; nobody else should.
/// Even its const members are for one thread at a time: give another thread a clone.
/// A Move passed to any member must be one of moves(), one that read_move() gave, or the next one
/// of a history.
class State {
 public:
  virtual ~State() = default;

  virtual const Game& game() const = 0;
  /// The game's options, with which this one was started.
  virtual const Options& options() const = 0;
  virtual std::unique_ptr<State> clone() const = 0;

  /// Sides need not alternate. While chance is to move, this is the side that is rolling.
  virtual Side to_move() const = 0;
  virtual bool chance_to_move() const = 0;
  /// The relative likelihood of a chance move.
  virtual int chance_weight(Move move) const = 0;

  /// The legal moves; none once a side has won. A draw by rule leaves them, because records and
  /// protocols go on past one: ask outcome() first. Valid until this position is popped.
  virtual MoveSpan moves() const = 0;
  virtual std::optional<Outcome> outcome() const = 0;
  /// False where no sequence of moves could give `side` the win. Decides a loss on time.
  virtual bool can_win(Side side) const = 0;

  /// Neither allocates, except when the game or a list of moves is longer than any before.
  virtual void push(Move move) = 0;
  virtual void pop() = 0;
  /// Hands the turn over without a move, as analysis may; history() shows it as `null_move`.
  /// False, with nothing done, if the game or the position does not allow that.
  virtual bool push_null() = 0;
  /// The moves pushed so far. Valid until the next push.
  virtual MoveSpan history() const = 0;

  virtual std::uint64_t hash() const = 0;
  /// In hundredths of the game's unit, for the mover; none if the game has no evaluation.
  virtual std::optional<int> evaluate() const = 0;
  /// The same from the game's own code, where evaluate() would ask its default network.
  virtual std::optional<int> evaluate_without_network() const = 0;
  /// Counts nothing in a game without terms.
  virtual Blend count_terms(Tally& tally) const = 0;
  /// None for a game that leaves a network to read its View; it then has no features().
  virtual std::optional<FeatureSet> feature_set() const = 0;
  virtual void features(Side viewer, Features& features) const = 0;
  /// Turns this position's features into those after `move`. False if the game cannot tell.
  virtual bool change_features(Move move, Side viewer, Features& features) const = 0;
  virtual Symmetries symmetries() const = 0;
  /// Whether the game's own code judges this position, even where there is a network.
  virtual bool prefers_own_evaluation() const = 0;
  /// False for a capture or the like, and for any answer to a threat that must be met.
  virtual bool is_quiet(Move move) const = 0;
  /// Counts the move sequences of that length, ignoring draw rules.
  virtual std::uint64_t perft(int depth) const = 0;

  virtual std::string text() const = 0;
  /// The same for protocols and tags, where the option `notation` must make no difference.
  virtual std::string standard_text() const = 0;
  /// The number that a record gives the next move, where the position itself keeps count.
  virtual std::optional<int> move_number() const = 0;
  virtual std::string notate(Move move) const = 0;
  /// A spelling without spaces, for protocols and books.
  virtual std::string token(Move move) const = 0;
  virtual MoveReading read_move(std::string_view text) const = 0;
  /// A short cut to read_move()'s one match, which may give up on any text.
  virtual std::optional<Move> read_move_quickly(std::string_view text) const = 0;
  virtual View view() const = 0;
  virtual Paths paths(Move move) const = 0;

  /// What a Polyglot book files this position under; none if the game has no such books.
  virtual std::optional<std::uint64_t> polyglot_key() const = 0;
  virtual std::uint16_t polyglot_move(Move move) const = 0;

  /// The same as game().ability().
  template <class Ability>
  const Ability* ability() const {
    return static_cast<const Ability*>(find_ability(Ability::name));
  }

  /// The one legal move that `text` spells. Otherwise throws an InputError that says why not and
  /// offers the near ones.
  Move parse_move(std::string_view text) const;
  /// A legal move, by weight for chance and uniformly for a side. There must be one.
  Move random_move(Random& random) const;

 private:
  const void* find_ability(std::string_view name) const;
};

}  // namespace ply
