#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <variant>

#include <plyboard/base/logger.hpp>
#include <plyboard/play/console.hpp>
#include <plyboard/search/searcher.hpp>

namespace ply {

/// What a player thought of the move that it played.
struct Assessment {
  std::optional<Score> score{};  ///< for the mover
  int depth = 0;
  bool bound = false;  ///< the score is only a limit on the true one
  bool from_book = false;
  int selective_depth = 0;  ///< 0 if unknown, as for `nodes`
  std::uint64_t nodes = 0;
  std::vector<Finding> findings{};  ///< for a trainer
};

struct Play {
  Move move{};
  std::optional<Assessment> assessment{};
};
struct Resign {
  /// In a game with Stakes, the loss that is offered. A person whose offer is refused is asked
  /// again. With 0, or from a program, it is the least that the opponent accepts.
  int grade = 0;
};
/// If it is declined, the player is asked again.
struct OfferDraw {};
/// Back to the player's previous turn.
struct TakeBack {};
/// Stops the game without a result. In a batch, the player loses.
struct Leave {
  std::string reason{};
};

using Action = std::variant<Play, Resign, OfferDraw, TakeBack, Leave>;

/// Valid only during the call that it is passed to.
struct Turn {
  const State& state;
  PerSide<std::optional<ClockReading>> clocks{};
  std::optional<Instant> deadline{};  ///< when the mover's time runs out
  std::stop_token stop{};             ///< once requested, return soon; the answer is ignored
  SearchProgress thinking{};          ///< shows a search to whoever is watching; may be empty
};

enum class Fault { crash, stall, flood, illegal_move, abandoned };

/// Thrown by a player that cannot go on, such as one whose engine has died. It loses the game.
class PlayerFault : public std::runtime_error {
 public:
  /// `cause` completes a sentence that starts with the side's name: "played the illegal move e9".
  PlayerFault(Fault kind, const std::string& cause) : std::runtime_error(cause), kind_(kind) {}
  Fault kind() const { return kind_; }

 private:
  Fault kind_;
};

/// Plays one side of one game at a time. The loop calls every member on one thread.
class Player {
 public:
  virtual ~Player() = default;

  /// Before each game, off the clock. For repeatable batches, take all randomness from `seed` and
  /// keep nothing from earlier games.
  virtual void begin_game(const State& /*state*/, Side /*side*/, std::uint64_t /*seed*/) {}
  virtual Action take_turn(const Turn& turn) = 0;
  /// The opponent, who is to move in `turn`, offers a draw.
  virtual bool accepts_draw(const Turn& /*turn*/) { return false; }
  /// The opponent's turn begins. Must return at once; a player may ponder on a thread of its own
  /// until its next call.
  virtual void opponent_thinking(const Turn& /*turn*/) {}
  virtual void end_game() {}
  /// Just before end_game(), if the game has a result: by the rules, or by any other means.
  virtual void hear_final_outcome(const State& /*state*/, const Outcome& /*outcome*/) {}
  /// In a game with Stakes, where `loser` might yet lose by more than `grade`. Either side may be
  /// to move, or chance.
  virtual bool accepts_resignation(const Turn& /*turn*/, Side /*loser*/, int /*grade*/) {
    return true;
  }
};

/// What the host lends a player. Everything referred to outlives the player.
struct Context {
  const Game& game;
  const Options& game_options;
  const Searchers& searchers;
  Logger& log;
  std::filesystem::path folder{};  ///< of the config that describes the player; may be empty
  Console* console = nullptr;      ///< null where nobody is watching, as in a batch
  bool against_person = false;
};

/// A kind of player, as users name and configure it.
struct PlayerType {
  std::string name{};
  std::string help{};
  OptionSpecs options{};
  bool person = false;  ///< needs Context::console
  /// Throws InputError for settings that cannot work.
  std::unique_ptr<Player> (*create)(const Options&, const Context&) = nullptr;
};

}  // namespace ply
