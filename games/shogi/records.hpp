#pragma once

#include <plyboard/game/records.hpp>

namespace shogi {

ply::RecordDialect record_dialect();

}  // namespace shogi
