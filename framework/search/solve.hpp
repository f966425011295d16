#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include <plyboard/search/searcher.hpp>

namespace ply {

/// For the side to move.
enum class Verdict { unknown, win, draw, loss };

std::string_view name_of(Verdict verdict);

constexpr Verdict verdict_of(Prospect prospect) {
  return prospect == Prospect::win    ? Verdict::win
         : prospect == Prospect::loss ? Verdict::loss
                                      : Verdict::draw;
}

/// What is known of a position, or of one of its moves, for the side to move.
struct ExactValue {
  Verdict verdict = Verdict::unknown;
  /// To the end under best play, for a win or a loss. A proof need not have found it.
  std::optional<int> plies{};
  std::optional<double> margin{};  ///< the final lead under best play, in a game that has one
};

/// What has been proved of a margin that is still being sought.
struct MarginRange {
  std::optional<double> at_least{};
  std::optional<double> at_most{};
};

struct Solution : ExactValue {
  /// A best one, which also achieves any margin. None if unknown, or if the game is over.
  std::optional<Move> move{};
  std::optional<Prospect> table{};  ///< what endgame tables say
  /// If SolveLimits::every_move asks for them; best first.
  std::vector<std::pair<Move, ExactValue>> moves{};
  int depth = 0;          ///< neither side can force a win within this many plies
  MarginRange margins{};  ///< only in the progress
  std::uint64_t nodes = 0;
  Duration elapsed{};
};

struct SolveLimits {
  std::size_t mebibytes = 256;  ///< that the table may grow to
  std::optional<Duration> time{};
  std::optional<std::uint64_t> nodes{};
  int threads = 1;
  bool every_move = false;
  bool by_proof_numbers = false;
  /// Without this, a game with MarginHints is solved for its margin and nothing else.
  bool seeks_quickest_win = true;
  std::optional<const detail::Network*> network{};  ///< to order moves by, or else the game's own
  const detail::Tablebases* tablebases = nullptr;
};

/// Told the state of the work a few times a second, on the calling thread. May be empty.
using SolveProgress = std::function<void(const Solution&)>;

/// The exact value, or unknown if stopped first. Throws InputError for a game with chance.
Solution solve(const State& state, const SolveLimits& limits, const std::stop_token& stop,
               const SolveProgress& progress);

}  // namespace ply
