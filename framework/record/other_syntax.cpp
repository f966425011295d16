// The games of a file that are not in PGN's syntax. Their dialects do the reading.

#include "record/other_syntax.hpp"

#include <algorithm>
#include <istream>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "record/draft.hpp"
#include "record/reader.hpp"
#include "record/recorded_setup.hpp"
#include "record/tag_text.hpp"

namespace ply {

namespace {

/// A stream that asks for its text a piece at a time, and ends at an empty piece.
class PieceBuffer final : public std::streambuf {
 public:
  explicit PieceBuffer(std::function<std::string_view()> next) : next_(std::move(next)) {}

  std::string_view unread() const { return {gptr(), egptr()}; }

 private:
  int_type underflow() override {
    const std::string_view piece = next_();
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): an input buffer is never written
    char* start = const_cast<char*>(piece.data());
    setg(start, start, start + piece.size());
    return piece.empty() ? traits_type::eof() : traits_type::to_int_type(piece.front());
  }

  std::function<std::string_view()> next_;
};

}  // namespace

std::optional<OtherSyntaxes::Found> OtherSyntaxes::starting_at(std::string_view line,
                                                               std::string_view title) const {
  constexpr std::size_t telling = 1000;
  // A format may be many games', so a syntax that knows the line for its own comes first.
  std::optional<Found> shared;
  for (const Game* game : games_) {
    for (const RecordSyntax& syntax : game->info().records.syntaxes) {
      if (syntax.starts == nullptr || !syntax.starts(trim(line).substr(0, telling), title))
        continue;
      if (!syntax.format) return Found{game, &syntax};
      if (!shared) shared = {game, &syntax};
    }
  }
  return shared;
}

std::optional<OtherSyntaxes::Found> OtherSyntaxes::starting_in_own_encoding(
    std::string_view bytes) const {
  if (is_ascii(bytes) || is_utf8(bytes)) return std::nullopt;
  for (const Game* const& game : games_) {
    const RecordDialect& dialect = game->info().records;
    if (dialect.encoding.empty() || dialect.syntaxes.empty()) continue;
    if (const std::optional<Found> found =
            OtherSyntaxes({&game, 1}).starting_at(converted_from(dialect.encoding, bytes)))
      return found;
  }
  return std::nullopt;
}

std::string OtherSyntaxes::encoding_of(std::string_view name) const {
  for (const Game* game : games_) {
    if (!game->info().records.encoding.empty() && is_name_of(game->info(), name))
      return game->info().records.encoding;
  }
  return "";
}

std::optional<Transcript> OtherSyntaxes::transcript(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t,;{"));
  for (const Game* game : games_) {
    const std::vector<std::string> moves = split_moves(game->info(), word);
    // Two squares may be one move of another game, from a position that is given elsewhere.
    if (moves.size() < 2 || (moves.size() == 2 && !opens_with(*game, moves.front()))) continue;
    if (std::ranges::any_of(games_, [&](const Game* other) { return opens_with(*other, word); }))
      return std::nullopt;
    if (std::optional<Transcript> found = read_transcript(game->info(), line)) return found;
  }
  return std::nullopt;
}

bool OtherSyntaxes::opens_with(const Game& game, std::string_view move) {
  const auto [start, is_new] = starts_.try_emplace(&game);
  try {
    if (is_new) start->second = set_up(game).start();
  } catch (const InputError&) {
    return false;
  }
  return start->second && !start->second->read_move(move).matches.empty();
}

bool RecordReader::read_other_syntax() {
  if (others_.empty() || starts_tag(rest_)) return false;
  const std::string_view title = heading_.empty() ? std::string_view() : heading_.back().text;
  std::optional<OtherSyntaxes::Found> found = others_.starting_at(rest_, title);
  if (!found) found = others_.starting_in_own_encoding(lines_.bytes());
  if (found) {
    mark_start();
    keep_heading();
    record_.syntax = found->syntax->name;
    record_.tags.push_back({"Game", found->game->info().name, record_.first_line});
    if (found->syntax->format) return read_in_format(*found), true;
    if (found->syntax->read != nullptr) return read_in(*found->syntax), true;
    flag(fmt::format("this is {}, which Plyboard does not read", record_.syntax));
    while (next_line()) continue;
    return true;
  }
  const std::string line = plain_punctuation(rest_.substr(0, RecordLimits::comment_bytes));
  const std::optional<Transcript> transcript = others_.transcript(line);
  if (transcript) add_transcript(*transcript);
  return transcript.has_value();
}

void RecordReader::read_in(const RecordSyntax& syntax) {
  std::size_t bytes = 0;
  bool line_is_used = false;
  bool has_ended = false;  // at the next game, even if this one is cut off
  PieceBuffer buffer([&]() -> std::string_view {
    if (rest_.empty() && !has_ended) {
      if (!std::exchange(line_is_used, true)) return "\n";
      line_is_used = false;
      has_ended = !next_line() || others_.starting_at(rest_) || starts_tag(rest_);
      if (rest_.empty() && !has_ended) return line_is_used = true, "\n";
    }
    if (has_ended || bytes > RecordLimits::other_syntax_bytes) return {};
    constexpr std::size_t piece_bytes = 4096;
    const std::string_view piece = rest_.substr(0, piece_bytes);
    rest_.remove_prefix(piece.size());
    bytes += piece.size();
    return piece;
  });
  std::istream text(&buffer);
  DialectDraft draft(record_);
  std::optional<std::string> error;
  try {
    syntax.read(text, draft);
  } catch (const InputError& refusal) {
    error = refusal.what();
  }
  if (bytes > RecordLimits::other_syntax_bytes) {
    error = fmt::format("the game is longer than {} bytes", RecordLimits::other_syntax_bytes);
    while (next_line() && !others_.starting_at(rest_) && !starts_tag(rest_)) continue;
  } else if (!line_is_used && !buffer.unread().empty()) {
    rest_ = {buffer.unread().data(), buffer.unread().size() + rest_.size()};
  }
  if (error) flag(*error, record_.first_line);
  starts_line_ = true;  // the next game may follow on the same line
}

void RecordReader::add_transcript(const Transcript& transcript) {
  mark_start();
  keep_heading();
  record_.syntax = "one game to a line";
  game_.has_movetext = true;
  for (const std::string& move : transcript.moves) add_move(move);
  std::string_view remark = trim(transcript.remark.substr(
      std::min(transcript.remark.find_first_not_of(";#{("), transcript.remark.size())));
  if (remark.ends_with('}') || transcript.remark.starts_with('('))
    remark = remark.substr(0, remark.find_last_of("})"));
  if (as_result(remark) || as_scores(remark)) {
    record_.tags.push_back({"Result", std::string(remark), record_.first_line});
  } else if (!remark.empty()) {
    add_note(Note::Kind::comment, remark);
  }
  rest_ = {};
}

bool starts_in_other_syntax(LineReader lines, const Game& game, Transcripts transcripts) {
  constexpr int most_titles = 100;
  const Game* const only = &game;
  OtherSyntaxes others({&only, 1});
  std::string title;
  for (int count = 0; count < most_titles; ++count) {
    const std::optional<std::string_view> line = lines.next();
    if (!line) break;
    const std::string plain(trim(plain_punctuation(*line)));
    if (others.starting_at(plain, title) || others.starting_in_own_encoding(lines.bytes()))
      return true;
    if (plain.empty() || plain.starts_with('#') || plain.starts_with(';')) continue;
    if (others.transcript(plain)) return transcripts == Transcripts::count;
    title = plain;
  }
  return false;
}

}  // namespace ply
