// Kalah with six pits of four seeds: extra turns, pieces that belong to nobody, and stores as
// trays.
//
// A move sows one pit's seeds anticlockwise, past the opponent's store. Ending in one's own store
// earns another turn. Ending in an empty pit of one's own captures that seed and those opposite,
// if there are any. Once either row is empty, each side keeps what is on its own side.

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/abilities/margin.hpp>
#include <plyboard/game.hpp>

namespace {

using ply::Move;
using ply::Side;

class Kalah : public ply::WithAbilities<ply::ability::Margin> {
 public:
  static Kalah start(const ply::Options& /*options*/) { return {}; }

  // "4,4,4,4,4,4,0/4,4,4,4,4,4,0 s": South's pits and store, North's, and the mover.
  static Kalah parse(std::string_view text, const ply::Options& /*options*/) {
    const auto fields = ply::words(text);
    const auto rows = ply::split(fields.empty() ? "" : fields[0], '/');
    if (fields.size() != 2 || rows.size() != 2 || (fields[1] != "s" && fields[1] != "n")) {
      throw ply::InputError("write both rows and the mover, such as '" + Kalah().text() + "'");
    }
    Kalah game;
    game.read_row(south, rows[0]);
    game.read_row(north, rows[1]);
    game.mover_ = fields[1] == "s" ? south : north;
    if (game.owned(south) + game.owned(north) > all_seeds) {
      throw ply::InputError("there are more than 48 seeds");
    }
    return game;
  }

  std::string text() const {
    const auto middle = seeds_.begin() + first_pit(north);
    return fmt::format("{}/{} {}", fmt::join(seeds_.begin(), middle, ","),
                       fmt::join(middle, seeds_.end(), ","), mover_ == south ? 's' : 'n');
  }

  Side to_move() const { return mover_; }

  void moves(ply::MoveList& list) const {
    if (is_over()) return;
    for (int pit = first_pit(mover_); pit < store(mover_); ++pit) {
      if (seeds_[pit] > 0) list.add({static_cast<unsigned>(pit)});
    }
  }

  void play(Move move) {
    const int last = sow(static_cast<int>(move.bits));
    if (last == store(mover_)) return;
    const bool own_pit = last >= first_pit(mover_) && last < store(mover_);
    if (own_pit && seeds_[last] == 1 && seeds_[opposite(last)] > 0) {
      seeds_[store(mover_)] +=
          std::exchange(seeds_[last], 0) + std::exchange(seeds_[opposite(last)], 0);
    }
    mover_ = opponent(mover_);
  }

  std::optional<ply::Outcome> outcome() const {
    if (!is_over()) return std::nullopt;
    if (owned(south) == owned(north)) return ply::Outcome::draw("equal seeds");
    return ply::Outcome::win(owned(south) > owned(north) ? south : north, "more seeds");
  }

  ply::PerSide<double> scores() const {
    const auto score = [this](Side side) {
      return static_cast<double>(is_over() ? owned(side) : seeds_[store(side)]);
    };
    return {score(south), score(north)};
  }

  std::uint64_t hash() const {
    const auto pack = [](std::uint64_t packed, int seeds) { return packed << 8 | seeds; };
    const auto middle = seeds_.begin() + first_pit(north);
    return ply::mix(
        std::accumulate(seeds_.begin(), middle, std::uint64_t{0}, pack),
        std::accumulate(middle, seeds_.end(), static_cast<std::uint64_t>(mover_), pack));
  }

  std::string notate(Move move) const { return name_of(static_cast<int>(move.bits)); }
  ply::Paths paths(Move move) const { return {{.cells = {static_cast<int>(move.bits)}}}; }

  ply::View view() const {
    ply::View view{.turns_round = true};
    for (int hole = 0; hole < holes; ++hole) {
      const ply::Cell& cell = view.cells.emplace_back(cell_of(hole));
      if (cell.shape == ply::Shape::tray) continue;
      view.labels.push_back({cell.name, cell.x, cell.y == 0 ? -1 : cell.y + 1});
    }
    return view;
  }

  int evaluate() const { return 100 * (seeds_[store(mover_)] - seeds_[store(opponent(mover_))]); }

  static ply::FeatureSet feature_set() { return {"pits-and-lead", 2 * pits * fullest + all_seeds}; }

  // A count of n is the first n features of its run. Of the stores, only the difference matters.
  void features(Side viewer, ply::Features& features) const {
    int first = 0;
    const auto add_run = [&](int count, int length) {
      features.add_bits(first, (std::uint64_t{1} << std::clamp(count, 0, length)) - 1);
      first += length;
    };
    for (const Side side : {viewer, opponent(viewer)}) {
      for (int pit = 0; pit < pits; ++pit) add_run(seeds_[first_pit(side) + pit], fullest);
    }
    const int lead = seeds_[store(viewer)] - seeds_[store(opponent(viewer))];
    add_run(lead, all_seeds / 2);
    add_run(-lead, all_seeds / 2);
  }

 private:
  static constexpr Side south = Side::first;
  static constexpr Side north = Side::second;
  static constexpr int pits = 6;
  static constexpr int holes = 2 * (pits + 1);
  static constexpr int all_seeds = 48;
  static constexpr int fullest = 20;  // that a network tells apart, in a pit

  static int first_pit(Side side) { return side == south ? 0 : pits + 1; }
  static int store(Side side) { return first_pit(side) + pits; }
  static int opposite(int pit) { return 2 * pits - pit; }

  static std::string name_of(int hole) {
    if (hole == store(south)) return "south store";
    if (hole == store(north)) return "north store";
    return {static_cast<char>('a' + (hole < pits ? hole : hole - 1))};
  }

  void read_row(Side side, std::string_view row) {
    const auto counts = ply::split(row, ',');
    if (counts.size() != pits + 1) throw ply::InputError("a row has six pits and a store");
    for (int hole = 0; hole <= pits; ++hole) {
      const auto count = ply::parse_integer(counts[hole]);
      if (!count || *count < 0 || *count > all_seeds) {
        throw ply::InputError(ply::quote(counts[hole]) + " is not a number from 0 to 48");
      }
      seeds_[first_pit(side) + hole] = static_cast<int>(*count);
    }
  }

  /// Returns the hole that gets the last seed.
  int sow(int hole) {
    for (int in_hand = std::exchange(seeds_[hole], 0); in_hand > 0;) {
      hole = (hole + 1) % holes;
      if (hole != store(opponent(mover_))) ++seeds_[hole], --in_hand;
    }
    return hole;
  }

  int in_pits(Side side) const {
    return std::accumulate(&seeds_[first_pit(side)], &seeds_[store(side)], 0);
  }
  int owned(Side side) const { return in_pits(side) + seeds_[store(side)]; }
  bool is_over() const { return in_pits(south) == 0 || in_pits(north) == 0; }

  ply::Cell cell_of(int hole) const {
    const bool southern = hole <= store(south);
    ply::Cell cell{.name = name_of(hole),
                   .x = southern ? hole + 1.0 : opposite(hole) + 1.0,
                   .y = southern ? 2.0 : 0.0,
                   .shade = hole % 2 == 0 ? ply::Shade::light : ply::Shade::dark,
                   .count = seeds_[hole]};
    if (hole % (pits + 1) == pits) cell.shape = ply::Shape::tray, cell.y = 1;
    // Several seeds are drawn as their number, so a lone one should be too.
    if (seeds_[hole] > 0) cell.piece = {std::nullopt, "seed", "1"};
    return cell;
  }

  std::array<int, holes> seeds_{4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0};
  Side mover_ = south;
};

}  // namespace

PLYBOARD_GAME(Kalah, .name = "kalah", .help = "Sow seeds round six pits a side, and store the most",
              .how_to_move = "Name a pit to sow: a to f for South, g to l for North.",
              .sides = {{"South", ply::Tone::light}, {"North", ply::Tone::dark}},
              .bench = {.depth = 12})
