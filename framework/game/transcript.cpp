#include "game/transcript.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "game/setup.hpp"

namespace ply {

namespace {

bool may_follow_moves(std::string_view remark, bool moves_are_digits) {
  if (remark.empty() || remark.find_first_of(";#{") == 0) return true;
  // `1972 World Championship` is a title, though its first word could be four columns.
  if (is_prose(remark)) return !moves_are_digits;
  const bool is_score = remark.find_first_not_of("0123456789+-:./*() ") == std::string_view::npos;
  return is_score && (words(remark).size() == 1 || !moves_are_digits);
}

}  // namespace

std::vector<std::string> split_moves(const GameInfo& game, std::string_view word) {
  if (game.records.split_moves == nullptr || std::ssize(word) > 8L * game.max_plies) return {};
  return game.records.split_moves(word);
}

std::optional<Transcript> read_transcript(const GameInfo& game, std::string_view line) {
  Transcript transcript{.remark = trim(line)};
  const auto next_word = [&rest = transcript.remark] {
    return rest.substr(0, rest.find_first_of(" \t,;{"));
  };
  const bool in_digits = next_word().find_first_not_of("0123456789") == std::string_view::npos;
  do {
    const std::vector<std::string> moves = split_moves(game, next_word());
    if (moves.empty()) break;
    transcript.moves.insert(transcript.moves.end(), moves.begin(), moves.end());
    if (std::ssize(transcript.moves) > game.max_plies) return std::nullopt;
    transcript.remark.remove_prefix(next_word().size());
    if (transcript.remark.starts_with(',')) transcript.remark.remove_prefix(1);
    transcript.remark = trim(transcript.remark);
  } while (!in_digits);  // a second number is a score
  if (transcript.moves.empty() || !may_follow_moves(transcript.remark, in_digits))
    return std::nullopt;
  return transcript;
}

std::optional<Transcript> read_opening_moves(const Game& game, const Options& options,
                                             std::string_view line) {
  const auto is_position = [&](std::string_view text) {
    try {
      Warnings ignored;
      game.parse(text, options, ignored);
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  std::optional<Transcript> transcript = read_transcript(game.info(), line);
  if (!transcript || is_position(line)) return std::nullopt;
  // Where moves alone are a form of the game's own text, its errors say more than ours.
  if (transcript->remark.empty() && is_position(transcript->moves.front())) return std::nullopt;
  return transcript;
}

std::optional<Move> forced_pass(const State& state) {
  if (state.moves().size() != 1 || state.chance_to_move()) return std::nullopt;
  const Move only = state.moves().front();
  const Paths paths = state.paths(only);
  return paths.empty() || paths.front().cells.empty() ? std::optional(only) : std::nullopt;
}

void play_transcript(State& state, std::span<const std::string> moves) {
  for (std::size_t index = 0; index < moves.size(); ++index) {
    if (const std::optional<Move> pass = forced_pass(state);
        pass && state.read_move(moves[index]).matches.empty())
      state.push(*pass);
    state.push(located(fmt::format("move {}", index + 1),
                       [&] { return parse_next_move(state, moves[index]); }));
  }
}

}  // namespace ply
