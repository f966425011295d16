#pragma once

// The lines of a `.mat` game: ` 3) 31: 8/5 6/5      Doubles => 2`.

#include "record_builder.hpp"

namespace backgammon::mat {

/// Adds the line's one or two entries. Throws InputError.
void read_entries(std::string_view line, RecordBuilder& game);

}  // namespace backgammon::mat
