#include "syzygy.hpp"

#include <tbprobe.h>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "movegen.hpp"

namespace chess {

namespace {

namespace fs = std::filesystem;

// Fathom has one set of tables for the whole process, and cannot probe a root from two threads.
std::mutex fathom_mutex;

// Fathom would end the process, or read past the end of the file.
void check_table(const fs::path& file) {
  std::string magic(4, '\0');
  std::ifstream(file, std::ios::binary).read(magic.data(), std::ssize(magic));
  std::error_code error;
  if (magic != (file.extension() == ".rtbw" ? "\x71\xe8\x23\x5d" : "\xd7\x66\x0c\xa5") ||
      fs::file_size(file, error) % 64 != 16)
    throw ply::InputError(ply::quote(file.string()) + " is damaged, or is no Syzygy table");
}

int most_pieces_in(const std::string& folder) {
  int most = 0;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const fs::path& file = entry.path();
    if (file.extension() != ".rtbw" && file.extension() != ".rtbz") continue;
    check_table(file);
    if (file.extension() == ".rtbw")
      most = std::max(most, static_cast<int>(file.stem().string().size()) - 1);  // as in KQvKR
  }
  if (error)
    throw ply::InputError(
        fmt::format("cannot read the tables in {}: {}", ply::quote(folder), error.message()));
  if (most == 0)
    throw ply::InputError(
        fmt::format("{} holds no Syzygy tables (.rtbw files)", ply::quote(folder)));
  return most;
}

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

template <class Probe, class... More>
unsigned ask_fathom(const Probe& probe, const Position& position, More... more) {
  return probe(position.pieces(white), position.pieces(black), position.pieces(king),
               position.pieces(queen), position.pieces(rook), position.pieces(bishop),
               position.pieces(knight), position.pieces(pawn), position.reversible_plies(), 0,
               position.en_passant_square(), position.mover() == white, more...);
}

}  // namespace

Syzygy::Syzygy(const std::string& folders) {
  static std::set<std::string> opened;
  const std::scoped_lock lock(fathom_mutex);
  std::set<std::string> wanted = opened;
  for (const std::string_view folder : ply::split(folders, ':')) {
    if (folder.empty()) continue;
    most_pieces_ = std::max(most_pieces_, most_pieces_in(std::string(folder)));
    wanted.emplace(folder);
  }
  if (wanted != opened) tb_init(fmt::format("{}", fmt::join(wanted, ":")).c_str());
  opened = std::move(wanted);
  most_pieces_ = std::min(most_pieces_, static_cast<int>(TB_LARGEST));
  if (most_pieces_ == 0)
    throw ply::InputError("no Syzygy table could be opened in " + ply::quote(folders));
}

std::optional<ply::Prospect> Syzygy::probe(const Position& position) const {
  if (position.reversible_plies() != 0 || !may_cover(position)) return std::nullopt;
  const unsigned result = ask_fathom(tb_probe_wdl, position);
  return result == TB_RESULT_FAILED ? std::nullopt : std::optional(prospect_of(result));
}

std::optional<ply::TableVerdict> Syzygy::judge(const Position& position) const {
  if (!may_cover(position) || position.reversible_plies() >= 100 || !has_legal_move(position))
    return std::nullopt;
  std::array<unsigned, TB_MAX_MOVES> results{};
  const std::scoped_lock lock(fathom_mutex);
  if (ask_fathom(tb_probe_root, position, results.data()) == TB_RESULT_FAILED) {
    const std::optional<ply::Prospect> prospect = probe(position);  // needs no .rtbz files
    return prospect ? std::optional(ply::TableVerdict{*prospect}) : std::nullopt;
  }
  const std::span<const unsigned> by_move(results.begin(),
                                          std::ranges::find(results, TB_RESULT_FAILED));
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

}  // namespace chess
