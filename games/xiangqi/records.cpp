#include "records.hpp"

#include <plyboard/base/text.hpp>
#include <plyboard/game/state.hpp>

#include "fen.hpp"
#include "notation.hpp"

namespace xiangqi {

namespace {

// `h2e2` is ICCS in most files, and a token in some. The tag Format tells, or else the first move.
void normalise(ply::RecordDraft& game) {
  std::optional<int> first_rank;
  if (ply::lower_case(game.tag("Format").value_or("")) == "iccs") first_rank = 0;
  game.edit_moves([&](std::string& text) {
    const std::optional<Move> as_token = read_points(text, 1);
    if (!as_token && !read_points(text, 0)) return;
    if (!first_rank) {
      const std::string fen = game.tag("FEN").value_or("");
      const Position start = read_fen(ply::trim(fen).empty() ? start_fen : fen);
      first_rank = text.front() >= 'a' && as_token && is_legal(start, *as_token) ? 1 : 0;
    }
    if (const std::optional<Move> move = read_points(text, *first_rank))
      text = *first_rank == 0 ? write_iccs(*move) : write_token(*move);
  });
  game.set_tag("Format", "WXF");
}

std::string write_record_move(const ply::State& state, Move move) {
  return write_wxf(read_fen(state.text()), move);
}

}  // namespace

ply::RecordDialect record_dialect() {
  return {.player_tags = {"Red", "Black"},
          .fixed_tags = {{"Format", "WXF"}},
          .variant_names = {{"standard", "Chinese Chess"}},
          .normalise = normalise,
          .write_move = write_record_move,
          .encoding = "GB18030"};
}

}  // namespace xiangqi
