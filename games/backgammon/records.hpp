#pragma once

#include <plyboard/game/records.hpp>

namespace backgammon {

/// The generic form, Jellyfish's `.mat` and GNU Backgammon's SGF.
ply::RecordDialect record_dialect();

}  // namespace backgammon
