#include "tables/material.hpp"

#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>

namespace ply {

namespace {

// A material's key is the sum of one of these for each piece: on the board, or in hand.
constexpr auto piece_keys = [] {
  std::array<std::array<std::uint64_t, 2>, Material::most_groups> keys{};
  Random random(1);
  for (auto& pair : keys) pair = {random.next(), random.next()};
  return keys;
}();

std::uint64_t key_without_pieces(std::uint64_t counters, Side mover) {
  return mix(2 * counters + static_cast<int>(mover));
}

void check_table_pieces(const TablePieces& pieces) {
  constexpr int most_cells = 1024;
  constexpr std::size_t most_symmetries = 255;
  const auto require = [](bool holds, std::string_view need) {
    if (!holds) throw InputError(fmt::format("the game's table_pieces() must have {}", need));
  };
  require(pieces.cells > 0 && pieces.cells <= most_cells, "from 1 to 1024 cells");
  require(!pieces.kinds.empty() && pieces.kinds.size() <= Material::most_kinds,
          "from 1 to 32 kinds");
  require(pieces.symmetries.size() <= most_symmetries, "at most 255 symmetries");
  Symmetry cells(pieces.cells);
  std::iota(cells.begin(), cells.end(), 0);
  for (const Symmetry& symmetry : pieces.symmetries)
    require(std::ranges::is_permutation(symmetry, cells), "each cell once in each symmetry");
  require(
      pieces.for_other_side.empty() || std::ranges::is_permutation(pieces.for_other_side, cells),
      "each cell once in for_other_side");
  for (const TableKind& kind : pieces.kinds) {
    for (const Side side : both_sides) {
      require(kind.advance[side].empty() || kind.advance[side].size() == cells.size(),
              "an advance for every cell, or for none");
    }
  }
}

}  // namespace

int Material::pieces() const {
  return std::accumulate(on_board.begin(), on_board.end(), 0) +
         std::accumulate(in_hand.begin(), in_hand.end(), 0);
}

std::uint64_t Material::key() const {
  std::uint64_t key = key_without_pieces(counters, mover);
  for (int group = 0; group < most_groups; ++group)
    key += on_board[group] * piece_keys[group][0] + in_hand[group] * piece_keys[group][1];
  return key;
}

TableScheme::TableScheme(TablePieces pieces, bool swaps_sides)
    : pieces_(std::move(pieces)), swaps_sides_(swaps_sides && !pieces_.for_other_side.empty()) {
  check_table_pieces(pieces_);
  for (int group = 0; group < Material::most_groups; ++group) {
    const int kind = Material::kind_of(group);
    const bool is_neutral = kind < std::ssize(pieces_.kinds) && pieces_.kinds[kind].is_neutral;
    groups_[0][group] = group;
    groups_[1][group] = is_neutral ? group : group ^ 1;
  }
}

Material TableScheme::material_of(const Placement& placement) const {
  const bool swapped = is_swapped(placement);
  Material material{.counters = placement.counters,
                    .mover = swapped ? Side::first : placement.mover};
  for (const Placement::Piece& piece : placement) {
    if (piece.kind >= pieces_.kinds.size())
      throw InputError("the game's list_pieces() gives a kind that its table_pieces() lacks");
    ++(piece.cell == Placement::in_hand ? material.in_hand
                                        : material.on_board)[group_of(piece, swapped)];
  }
  return material;
}

std::uint64_t TableScheme::key_of(const Placement& placement) const {
  const bool swapped = is_swapped(placement);
  std::uint64_t key =
      key_without_pieces(placement.counters, swapped ? Side::first : placement.mover);
  for (const Placement::Piece& piece : placement)
    key += piece_keys[group_of(piece, swapped)][piece.cell == Placement::in_hand ? 1 : 0];
  return key;
}

std::string TableScheme::name_of(const Material& material) const {
  std::vector<std::string> parts;
  const auto add = [&](int count, int kind, std::string_view where) {
    if (count > 0)
      parts.push_back((count > 1 ? std::to_string(count) : "") + name_of_kind(kind).append(where));
  };
  for (const Side side : both_sides) {
    if (side == Side::second) parts.emplace_back("v");
    for (int kind = 0; kind < std::ssize(pieces_.kinds); ++kind) {
      add(material.on_board[Material::group_of(kind, side)], kind, "");
      add(material.in_hand[Material::group_of(kind, side)], kind, "_held");
    }
  }
  std::string name = fmt::format("{}", fmt::join(parts, "-"));
  if (material.counters != 0) name += fmt::format(".{}", material.counters);
  return material.mover == Side::second ? name + ".second" : name;
}

// It goes into the name of a file, which must be that of no other table.
std::string TableScheme::name_of_kind(int kind) const {
  constexpr std::size_t longest = 12;
  const std::string& name = pieces_.kinds[kind].name;
  const bool will_do = name.size() > 1 && name.size() <= longest &&
                       name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos &&
                       std::ranges::count(pieces_.kinds, name, &TableKind::name) == 1;
  return will_do ? name : fmt::format("kind{}", kind);
}

bool TableScheme::advances(int group) const {
  return std::ranges::any_of(advance_of(group), [](int advance) { return advance > 0; });
}

std::vector<int> TableScheme::symmetries_of(const Material& material) const {
  std::vector<int> kept;
  for (int number = 0; number < std::ssize(pieces_.symmetries); ++number) {
    bool holds = true;
    for (int group = 0; group < 2 * std::ssize(pieces_.kinds); ++group) {
      if (material.on_board[group] + material.in_hand[group] == 0) continue;
      const std::vector<int>& advance = advance_of(group);
      for (std::size_t cell = 0; cell < advance.size(); ++cell)
        holds = holds && advance[pieces_.symmetries[number][cell]] == advance[cell];
    }
    if (holds) kept.push_back(number);
  }
  return kept;
}

Placement TableScheme::image(Placement placement, const Symmetry& symmetry) const {
  for (Placement::Piece& piece :
       std::span(placement.pieces).first(std::min(placement.size, Placement::most_pieces))) {
    if (piece.cell < pieces_.cells) piece.cell = symmetry[piece.cell];
  }
  return placement;
}

Placement TableScheme::with_sides_swapped(const Placement& placement) const {
  Placement swapped = image(placement, pieces_.for_other_side);
  swapped.mover = opponent(placement.mover);
  for (Placement::Piece& piece :
       std::span(swapped.pieces).first(std::min(swapped.size, Placement::most_pieces)))
    piece.owner = Material::owner_of(group_of(piece, true));
  return swapped;
}

}  // namespace ply
