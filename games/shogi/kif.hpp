#pragma once

// KIF, the format of Kakinoki's Kifu for Windows.

#include "record_parts.hpp"

namespace shogi::kif {

/// Its headers that have a tag. The first for each tag is the one that is written.
inline constexpr auto header_tags =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"先手", "Sente"},
                                                                  {"後手", "Gote"},
                                                                  {"下手", "Sente"},
                                                                  {"上手", "Gote"},
                                                                  {"棋戦", "Event"},
                                                                  {"場所", "Site"},
                                                                  {"終了日時", "EndTime"},
                                                                  {"持ち時間", "TimeLimit"},
                                                                  {"戦型", "Opening"},
                                                                  {"表題", "Title"}});

inline constexpr std::string_view moves_heading = "手数----指手---------消費時間--";

bool starts_game(std::string_view line, std::string_view title);
bool is_move_line(std::string_view line);
ply::RecordTree read(std::string_view text, std::int64_t first_line);
std::string write(const ply::RecordTree& record, const Position& start);

/// The start that a 手合割 names, such as 角落ち. Throws ply::InputError.
Diagram handicap(std::string_view name);
/// Its name, if it is one of those.
std::optional<std::string_view> name_of_start(const Diagram& start);

}  // namespace shogi::kif
