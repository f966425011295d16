#ifdef CHESS_HAS_FATHOM

#include "fathom.hpp"

#include <tbprobe.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <shared_mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chess::fathom {

namespace {

constexpr std::string_view letters = "KQRBNP";
constexpr std::array kinds{king, queen, rook, bishop, knight, pawn};

/// How many men of each of `kinds` a side has.
using Army = std::array<std::uint8_t, kinds.size()>;
using Ending = std::pair<Army, Army>;

// Debian's build of Fathom takes no locks. It writes to its tables when it opens folders, and when
// a probe first needs one. So a probe shares the lock only once all that it may need are loaded.
struct Tables {
  std::shared_mutex mutex;
  std::set<std::string> folders;
  std::set<Ending> endings;  // that have a file, from both sides
  std::set<Ending> loaded;   // with all that captures lead to
};

Tables& tables() {
  static Tables open_tables;
  return open_tables;
}

Army army_named(std::string_view name) {
  Army army{};
  for (const char letter : name) ++army.at(letters.find(letter));
  return army;
}

Ending ending_of(const Position& position) {
  Ending ending;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    ending.first[i] = count(position.pieces(kinds[i]) & position.pieces(white));
    ending.second[i] = count(position.pieces(kinds[i]) & position.pieces(black));
  }
  return ending;
}

/// By losing men and promoting pawns.
bool can_become(const Army& now, const Army& later) {
  int promotions = 0;
  for (std::size_t i = 0; i + 1 < kinds.size(); ++i) promotions += std::max(later[i] - now[i], 0);
  return later.back() + promotions <= now.back();
}

// A probe is sure to reach the ending's own table only if the mover has no capture, and no man on
// the first of these lists of squares attacks any of the second.
void load_table(const Ending& ending) {
  constexpr std::array<std::array<int, 6>, 2> squares{
      {{8, 9, 10, 16, 17, 18},      // a2 b2 c2 a3 b3 c3
       {47, 39, 38, 31, 30, 29}}};  // h6 h5 g5 h4 g4 f4
  std::array<std::uint64_t, 2> sides{};
  std::array<std::uint64_t, kinds.size()> men{};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const Army& army = side == 0 ? ending.first : ending.second;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      for (int left = army[kind]; left > 0; --left) {
        const std::uint64_t place = std::uint64_t{1} << squares[side].at(count(sides[side]));
        sides[side] |= place;
        men[kind] |= place;
      }
    }
  }
  tb_probe_wdl(sides[0], sides[1], men[0], men[1], men[2], men[3], men[4], men[5], 0, 0, 0, true);
}

// A probe plays out the captures, so it reads the smaller endings' tables too.
void load_tables_from(const Ending& ending) {
  for (const Ending& later : tables().endings) {
    if (can_become(ending.first, later.first) && can_become(ending.second, later.second) &&
        tables().loaded.insert(later).second)
      load_table(later);
  }
  tables().loaded.insert(ending);
}

template <class Probe, class... More>
unsigned ask(const Probe& probe, const Position& position, unsigned reversible_plies,
             More... more) {
  return probe(position.pieces(white), position.pieces(black), position.pieces(king),
               position.pieces(queen), position.pieces(rook), position.pieces(bishop),
               position.pieces(knight), position.pieces(pawn), reversible_plies, 0,
               position.en_passant_square(), position.mover() == white, more...);
}

}  // namespace

int open(const SyzygyFiles& files) {
  Tables& all = tables();
  const std::scoped_lock lock(all.mutex);
  const std::size_t known = all.folders.size() + all.endings.size();
  all.folders.insert(files.folders.begin(), files.folders.end());
  for (const std::string_view name : files.endings) {
    const Army first = army_named(name.substr(0, name.find('v')));
    const Army second = army_named(name.substr(name.find('v') + 1));
    all.endings.insert({{first, second}, {second, first}});
  }
  if (all.folders.size() + all.endings.size() > known) {
    tb_init(fmt::format("{}", fmt::join(all.folders, ":")).c_str());
    all.loaded.clear();
  }
  return static_cast<int>(TB_LARGEST);
}

std::optional<unsigned> probe_result(const Position& position) {
  const Ending ending = ending_of(position);
  const auto probe = [&] {
    const unsigned result = ask(tb_probe_wdl, position, 0);
    return result == TB_RESULT_FAILED ? std::nullopt : std::optional(result);
  };
  if (const std::shared_lock reading(tables().mutex); tables().loaded.contains(ending))
    return probe();
  const std::scoped_lock writing(tables().mutex);
  load_tables_from(ending);
  return probe();
}

std::vector<unsigned> probe_moves(const Position& position) {
  std::array<unsigned, TB_MAX_MOVES> results{};
  const std::scoped_lock writing(tables().mutex);
  if (ask(tb_probe_root, position, position.reversible_plies(), results.data()) == TB_RESULT_FAILED)
    return {};
  return {results.begin(), std::ranges::find(results, TB_RESULT_FAILED)};
}

}  // namespace chess::fathom

#endif
