#pragma once

#include <plyboard/game/records.hpp>

namespace draughts {

ply::RecordDialect record_dialect();

}  // namespace draughts
