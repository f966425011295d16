#include "syzygy.hpp"

#include <algorithm>
#include <utility>

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "fathom.hpp"
#include "movegen.hpp"

#ifdef CHESS_HAS_FATHOM

#include <tbprobe.h>

namespace chess {

namespace {

ply::Prospect prospect_of(unsigned result) {
  return TB_GET_WDL(result) == TB_WIN    ? ply::Prospect::win
         : TB_GET_WDL(result) == TB_LOSS ? ply::Prospect::loss
                                         : ply::Prospect::draw;
}

bool is_same_move(Move move, unsigned result) {
  constexpr std::array promotions{no_piece, queen, rook, bishop, knight};
  return std::cmp_equal(from_square(move), TB_GET_FROM(result)) &&
         std::cmp_equal(to_square(move), TB_GET_TO(result)) &&
         (is_promotion(move) ? promoted_to(move) : no_piece) ==
             promotions.at(TB_GET_PROMOTES(result));
}

// The winner hurries to the next capture or pawn's move, and the loser puts it off.
int merit_of(unsigned result) {
  const auto standing = static_cast<int>(TB_GET_WDL(result)) - TB_DRAW;
  const auto plies = static_cast<int>(TB_GET_DTZ(result));
  return standing * 10'000 + (standing > 0 ? -plies : standing < 0 ? plies : 0);
}

}  // namespace

Syzygy::Syzygy(const std::string& folders, ply::Warnings& warnings) {
  const SyzygyFiles files = SyzygyFiles::find(folders, warnings);
  for (const std::string& ending : files.endings)
    most_pieces_ = std::max(most_pieces_, static_cast<int>(ending.size()) - 1);  // less the v
  most_pieces_ = std::min(most_pieces_, fathom::open(files));
  if (most_pieces_ == 0)
    throw ply::InputError("no Syzygy table could be opened in " + ply::quote(folders));
}

std::optional<ply::Prospect> Syzygy::probe(const Position& position) const {
  if (position.reversible_plies() != 0 || !may_cover(position)) return std::nullopt;
  const std::optional<unsigned> result = fathom::probe_result(position);
  return result ? std::optional(prospect_of(*result)) : std::nullopt;
}

std::optional<ply::TableVerdict> Syzygy::judge(const Position& position) const {
  if (!may_cover(position) || position.reversible_plies() >= 100 || !has_legal_move(position))
    return std::nullopt;
  const std::vector<unsigned> by_move = fathom::probe_moves(position);
  if (by_move.empty()) {
    const std::optional<ply::Prospect> prospect = probe(position);  // needs no .rtbz files
    return prospect ? std::optional(ply::TableVerdict{*prospect}) : std::nullopt;
  }
  const unsigned best = std::ranges::max(by_move, {}, merit_of);
  ply::TableVerdict verdict{prospect_of(best)};
  ply::MoveList legal;
  generate_moves(position, legal);
  for (const Move move : legal) {
    const auto is_as_good = [&](unsigned result) {
      return is_same_move(move, result) && merit_of(result) == merit_of(best);
    };
    if (std::ranges::any_of(by_move, is_as_good)) verdict.moves.push_back(move);
  }
  return verdict;
}

std::optional<ply::Prospect> Syzygy::judge_without_move_limit(const Position& position) const {
  if (!may_cover(position) || !has_legal_move(position)) return std::nullopt;
  const std::optional<unsigned> result = fathom::probe_result(position);
  if (!result) return std::nullopt;
  return *result > TB_DRAW   ? ply::Prospect::win
         : *result < TB_DRAW ? ply::Prospect::loss
                             : ply::Prospect::draw;
}

}  // namespace chess

#else

namespace chess {

Syzygy::Syzygy(const std::string& /*folders*/, ply::Warnings& /*warnings*/) {
  throw ply::InputError(
      "this chess was built without Fathom, the library that reads Syzygy tables");
}

// No object exists on which to call these.
std::optional<ply::Prospect> Syzygy::probe(const Position& /*position*/) const { return {}; }
std::optional<ply::TableVerdict> Syzygy::judge(const Position& /*position*/) const { return {}; }
std::optional<ply::Prospect> Syzygy::judge_without_move_limit(const Position& /*position*/) const {
  return {};
}

}  // namespace chess

#endif
