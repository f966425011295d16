#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "kif.hpp"

namespace shogi::kif {

namespace {

/// With the file and rank of each piece that the stronger player, who then starts, does without.
constexpr auto handicaps = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"平手", ""},
     {"香落ち", "11"},
     {"右香落ち", "91"},
     {"角落ち", "22"},
     {"飛車落ち", "82"},
     {"飛香落ち", "82 11"},
     {"二枚落ち", "82 22"},
     {"三枚落ち", "82 22 11"},
     {"四枚落ち", "82 22 11 91"},
     {"五枚落ち", "82 22 11 91 81"},
     {"左五枚落ち", "82 22 11 91 21"},
     {"六枚落ち", "82 22 11 91 21 81"},
     {"左七枚落ち", "82 22 11 91 21 81 31"},
     {"右七枚落ち", "82 22 11 91 21 81 71"},
     {"八枚落ち", "82 22 11 91 21 81 31 71"},
     {"十枚落ち", "82 22 11 91 21 81 31 71 41 61"}});

Diagram start_without(std::string_view left_out) {
  Diagram start = Diagram::of(read_sfen(start_sfen));
  for (const std::string_view square : ply::words(left_out))
    start.board[square_at(square[0] - '0', square[1] - '0')].reset();
  if (!left_out.empty()) start.mover = gote;
  return start;
}

}  // namespace

Diagram handicap(std::string_view name) {
  for (const auto& [known, left_out] : handicaps) {
    if (name == known) return start_without(left_out);
  }
  throw ply::InputError(
      fmt::format("the handicap {} is unknown, and the file has no diagram", ply::quote(name)));
}

std::optional<std::string_view> name_of_start(const Diagram& start) {
  for (const auto& [name, left_out] : handicaps) {
    if (start == start_without(left_out)) return name;
  }
  return std::nullopt;
}

}  // namespace shogi::kif
