#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include <plyboard/base/options.hpp>
#include <plyboard/game/game.hpp>
#include <plyboard/search/finding.hpp>
#include <plyboard/search/score.hpp>

namespace ply {

using Duration = std::chrono::microseconds;
using Instant = std::chrono::steady_clock::time_point;

/// One side's clock at the start of a turn.
struct ClockReading {
  Duration remaining{};
  Duration increment{};
  int moves_to_go = 0;  ///< until more time is added; 0 if this is all there is
};

/// A learner looks only at the few moves that catch the eye, and so misses others. Any move may
/// still be played if it wins by force, or escapes a forced loss.
struct Attention {
  double moves = 1;  ///< how many are looked at, on average
  /// How far chance disturbs which those are, in standard deviations of what the moves seem worth.
  double blur = 0;
};

/// A search ends at the first limit that it meets. With none, it runs until it is stopped or has
/// nothing left to learn.
struct SearchLimits {
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<Duration> movetime{};
  std::optional<ClockReading> clock{};
  int lines = 1;             ///< how many of the best moves get a line of their own
  std::vector<Move> only{};  ///< if any, the moves to choose among
  /// A searcher may ignore these two, which are in hundredths.
  int contempt = 0;  ///< how much worse than level a draw is for the mover
  int variety = 0;   ///< how much the move chosen may fall short of the best, for a change
  /// While this points at true, time does not count. Another thread may clear it.
  const std::atomic<bool>* pondering = nullptr;
  /// Hears of each move of the root as its search begins, with its number from 1 and the depth.
  /// Called on the thread that called search(), by searchers that take the moves in turn.
  std::function<void(Move move, int number, int depth)> on_root_move{};
  /// For a searcher that samples, in place of `depth`. A level sets both, as it suits any searcher.
  std::optional<std::uint64_t> simulations{};
  std::optional<Attention> attention{};  ///< set by a level; a searcher may ignore it
  /// Asks for SearchReport::findings: the searched position's own, and up to this many others.
  std::optional<int> findings{};
};

struct Line {
  Score score{};
  std::vector<Move> moves{};  ///< never empty
  bool at_least = false;      ///< the search stopped knowing only that the score is no lower
  std::uint64_t visits = 0;   ///< of its first move, by a searcher that samples
  double fraction = 0;        ///< of a hundredth, that rounding took from the score
};

struct SearchReport {
  std::vector<Line> lines{};  ///< best first; never empty
  int depth = 0;
  std::uint64_t nodes = 0;
  Duration elapsed{};
  int selective_depth = 0;         ///< of the longest line looked at; 0 if unknown
  std::optional<int> hash_full{};  ///< how much of its memory this search has used, in thousandths
  std::uint64_t table_hits = 0;    ///< positions found in endgame tables
  std::vector<Finding> findings{};
  std::optional<Prospect> table{};  ///< what endgame tables say of the position

  Move best_move() const { return lines.front().moves.front(); }
};

/// Called on the thread that called search(). May be empty.
using SearchProgress = std::function<void(const SearchReport&)>;

/// Finds good moves in one game. Used by one thread at a time.
class Searcher {
 public:
  virtual ~Searcher() = default;

  /// A side, not chance, must be to move, and have a legal move. However soon it is stopped, the
  /// search returns one. With one thread and only depth and node limits, it is repeatable.
  virtual SearchReport search(const State& state, const SearchLimits& limits,
                              const std::stop_token& stop, const SearchProgress& progress) = 0;

  /// Forgets all that earlier searches taught it. `seed` is for whatever it does at random.
  virtual void reset(std::uint64_t seed) = 0;
};

/// A kind of searcher, as users name and configure it.
struct SearcherType {
  std::string name{};
  std::string help{};
  OptionSpecs options{};
  std::unique_ptr<Searcher> (*create)(const Game&, const Options&) = nullptr;
};

/// The searchers that the host has loaded.
class Searchers {
 public:
  virtual ~Searchers() = default;

  /// An empty name picks the game's default. Throws InputError for an unknown name or option.
  virtual std::unique_ptr<Searcher> create(std::string_view name, const Game& game,
                                           const KeyValues& options) const = 0;
};

}  // namespace ply
