#pragma once

// Each optional capability, or what stands in for it.

#include <cstdint>
#include <span>

#include <plyboard/detail/capabilities.hpp>

namespace ply::detail {

template <class R>
inline constexpr SearchParams params_of = [] {
  if constexpr (HasSearchParams<R>) return R::search_params;
  return SearchParams{};
}();

template <class R>
Outcome no_moves(const R& rules) {
  if constexpr (HasNoMoves<R>) return rules.no_moves();
  return Outcome::win(opponent(rules.to_move()), "no legal move");
}

template <class R>
bool chance_to_move(const R& rules) {
  if constexpr (HasChance<R>) return rules.chance_to_move();
  return false;
}

template <class R>
int chance_weight(const R& rules, Move move) {
  if constexpr (HasChanceWeight<R>) return rules.chance_weight(move);
  return 1;
}

template <class R>
bool is_noisy(const R& rules, Move move) {
  if constexpr (HasIsNoisy<R>) return rules.is_noisy(move);
  return false;
}

template <class R>
bool in_check(const R& rules) {
  if constexpr (HasInCheck<R>) return rules.in_check();
  return false;
}

template <class R>
bool gives_check(const R& rules, Move move) {
  if constexpr (HasGivesCheck<R>) return rules.gives_check(move);
  return false;
}

template <class R>
bool must_capture(const R& rules) {
  if constexpr (HasMustCapture<R>) return rules.must_capture();
  return false;
}

template <class R>
int order_hint(const R& rules, Move move) {
  if constexpr (HasOrderHint<R>) return rules.order_hint(move);
  return 0;
}

template <class R>
bool exchange_reaches(const R& rules, Move move, int threshold) {
  if constexpr (HasExchange<R>) return rules.exchange_reaches(move, threshold);
  return true;
}

/// `side` cannot force a win in fewer plies than this; none if it cannot force one at all.
template <class R>
std::optional<int> soonest_win(const R& rules, Side side) {
  if constexpr (HasCanWin<R>) {
    if (!rules.can_win(side)) return std::nullopt;
  }
  if constexpr (HasSoonestWin<R>) return rules.soonest_win(side);
  return 0;
}

/// Legal moves among which is a best one, by value and then by distance.
template <class R>
void candidate_moves(const R& rules, MoveList& list) {
  if constexpr (HasCandidateMoves<R>) {
    rules.candidate_moves(list);
  } else {
    rules.moves(list);
  }
}

template <class R>
bool has_winner(const R& rules) {
  const std::optional<Outcome> outcome = rules.outcome();
  return outcome && outcome->winner;
}

/// The move itself where it fits in 16 bits, else a hash of it.
constexpr std::uint16_t fingerprint(Move move) {
  return static_cast<std::uint16_t>(move.bits ^ (((move.bits >> 16) * 0x9e3779b97f4a7c15) >> 48));
}

template <class R>
inline constexpr int history_size = [] {
  if constexpr (HasHistorySize<R>) return +R::history_size;
  return 4096;
}();

template <class R>
int history_index(const R& rules, Move move) {
  if constexpr (HasHistoryIndex<R>) return rules.history_index(move);
  return fingerprint(move) % history_size<R>;
}

}  // namespace ply::detail
