#include "records.hpp"

#include <plyboard/base/text.hpp>

namespace draughts {

namespace {

void normalise(ply::RecordDraft& game) {
  if (game.tag("GameType")) {
    // Lidraughts adds this, in words that say no more than the GameType does.
    game.erase_tag("Variant");
    return;
  }
  // Without the tag, PDN is of the international game. Russian files leave it out all the same, and
  // show by their lettered squares.
  std::optional<bool> is_lettered;
  game.edit_moves([&](const std::string& move) {
    is_lettered = is_lettered.value_or(move.front() >= 'a' && move.front() <= 'h');
  });
  if (is_lettered == true && !game.tag("Variant")) game.set_tag("GameType", "25");
}

}  // namespace

ply::RecordDialect record_dialect() {
  return {.extension = "pdn",
          .standard = true,
          .variant_names = {{"international", "20"},
                            {"russian", "25"},
                            {"brazilian", "26"},
                            {"international", "Standard"}},
          .later_moves_disambiguate = true,
          .time_control_tags = {"TimeControlWhite", "TimeControlBlack"},
          .normalise = normalise,
          .variant_tag = "GameType"};
}

}  // namespace draughts
