#include "match/final_position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

#include "record/reader.hpp"
#include "record/replay.hpp"

namespace ply {

// Replaying also serves for games whose worker died, and for those stored before this was asked
// for.
std::string final_position_line(const GameSetup& game, std::string_view record) {
  Record read =
      RecordReader({"a stored game", std::string(record)}, {}, RecordReader::Notes::dropped)
          .next()
          .value_or(Record{});
  Warnings ignored;
  const std::string text = replay(read, game, ignored, Spelling::as_written).state->standard_text();
  const std::vector<std::string_view> fields = words(text);
  const bool is_fen = fields.size() == 6 && (fields[1] == "w" || fields[1] == "b") &&
                      parse_integer(fields[4]) && parse_integer(fields[5]);
  if (!is_fen) return text + '\n';
  const Tag* number = read.find("Round");
  return fmt::format("{} hmvc {}; fmvn {}; id \"game {}\"; c9 \"{}\";\n",
                     fmt::join(std::span(fields).first(4), " "), fields[4], fields[5],
                     number != nullptr ? number->value : "?", read.result);
}

}  // namespace ply
