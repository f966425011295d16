#pragma once

#include <plyboard/game/records.hpp>

namespace xiangqi {

ply::RecordDialect record_dialect();

}  // namespace xiangqi
