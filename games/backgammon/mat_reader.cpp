#include <cctype>
#include <utility>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "mat.hpp"
#include "mat_entries.hpp"

namespace backgammon::mat {

namespace {

using Lines = std::span<const std::string_view>;

/// `7 point match`.
std::optional<std::int64_t> length_in(std::string_view line) {
  const std::size_t space = line.find(' ');
  if (space == line.npos || !ply::lower_case(line.substr(space, 16)).starts_with(" point match"))
    return std::nullopt;
  return ply::parse_integer(line.substr(0, space));
}

/// `Game 2`.
std::optional<std::int64_t> game_number_in(std::string_view line) {
  line = ply::trim(line);
  if (ply::lower_case(line.substr(0, 5)) != "game ") return std::nullopt;
  return ply::parse_integer(ply::trim(line.substr(5)));
}

/// `; [Site "Club"]`.
std::optional<ply::Tag> heading_in(std::string_view line) {
  if (!line.starts_with(';')) return std::nullopt;
  line = ply::trim(line.substr(1));
  const std::size_t open = line.find('"');
  if (!line.starts_with('[') || !line.ends_with("\"]") || open + 2 >= line.size())
    return std::nullopt;
  return ply::Tag{std::string(ply::trim(line.substr(1, open - 1))),
                  std::string(line.substr(open + 1, line.size() - open - 3))};
}

struct Players {
  ply::PerSide<std::string> names;
  ply::PerSide<int> score;
};

/// `Ann : 1        Bob : 0`. A name may have spaces and colons of its own.
std::optional<Players> players_in(std::string_view line) {
  const auto score_in = [](std::string_view text) {
    constexpr int most = 32767;
    const std::int64_t score = ply::parse_integer(text).value_or(-1);
    return score >= 0 && score <= most ? std::optional(static_cast<int>(score)) : std::nullopt;
  };
  constexpr std::size_t longest = 1000;
  const std::size_t last = line.rfind(':');
  const std::optional<int> right = score_in(ply::trim(line.substr(last + 1)));
  if (last == line.npos || !right || line.size() > longest) return std::nullopt;
  for (std::size_t colon = line.find(':'); colon < last; colon = line.find(':', colon + 1)) {
    const std::string_view rest = ply::trim(line.substr(colon + 1, last - colon - 1));
    const std::size_t space = rest.find_first_of(" \t");
    if (const std::optional<int> left = score_in(rest.substr(0, space)); left && space != rest.npos)
      return Players{{std::string(ply::trim(line.substr(0, colon))),
                      std::string(ply::trim(rest.substr(space)))},
                     {*left, *right}};
  }
  return std::nullopt;
}

class MatchReader {
 public:
  MatchReader(std::string_view text, std::int64_t first_line)
      : lines_(ply::split(text, '\n')), first_line_(first_line) {}

  std::vector<ply::RecordTree> read() {
    std::vector<ply::RecordTree> games;
    while (next_ < lines_.size() && !game_number_in(lines_[next_]) && read_heading()) ++next_;
    while (next_ < lines_.size()) {
      const std::int64_t start = games.empty() ? first_line_ : line_number();
      const Lines later = Lines(lines_).subspan(next_ + 1);
      const std::size_t end =
          next_ + 1 +
          (std::ranges::find_if(
               later, [](std::string_view line) { return game_number_in(line).has_value(); }) -
           later.begin());
      try {
        games.push_back(read_game(end, start));
      } catch (const ply::InputError& error) {
        games.push_back(flawed_record(error.what(), start, line_number()));
      }
      next_ = end;
    }
    if (games.empty())
      games.push_back(flawed_record("the match has no game", first_line_, first_line_));
    return games;
  }

 private:
  std::int64_t line_number() const { return first_line_ + static_cast<std::int64_t>(next_); }

  /// False if the first game has begun.
  bool read_heading() {
    constexpr std::size_t most_tags = 100;
    const std::string_view line = ply::trim(lines_[next_]);
    if (const std::optional<std::int64_t> length = length_in(line))
      length_ = static_cast<int>(std::clamp<std::int64_t>(*length, 0, 1'000'000));
    std::optional<ply::Tag> tag = heading_in(line);
    if (!tag) return line.starts_with(';') || !players_in(line);
    for (const auto& [theirs, ours] : tag_names) {
      if (tag->name == theirs) tag->name = ours;
    }
    std::erase_if(tag->name, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; });
    tag->line = line_number();
    if (tag->name == "CubeLimit" && tag->value == "1") has_cube_ = false;
    if (tag->name == "Jacoby" && tag->value == "On") jacoby_ = true;
    if (tag->name == "Variation" && ply::lower_case(tag->value) != "backgammon")
      variation_ = tag->value;
    // The others are told by the position, or would say something else in a record here.
    constexpr std::array left_out{"",          "CubeLimit", "Jacoby", "Crawford",
                                  "Variation", "Result",    "Game",   "FEN"};
    if (std::ranges::count(left_out, tag->name) == 0 && !tag->value.empty() &&
        tags_.size() < most_tags)
      tags_.push_back(std::move(*tag));
    return true;
  }

  ply::RecordTree read_game(std::size_t end, std::int64_t start) {
    if (!variation_.empty())
      throw ply::InputError(
          fmt::format("this is {}, which Plyboard does not play", ply::quote(variation_)));
    const std::optional<std::int64_t> number = game_number_in(lines_[next_]);
    if (number) ++next_;
    while (next_ + 1 < end && ply::trim(lines_[next_]).empty()) ++next_;
    const std::optional<Players> players = next_ < end ? players_in(lines_[next_]) : std::nullopt;
    if (!players)
      throw ply::InputError("a game starts with its players and score, as in 'Ann : 0   Bob : 0'");

    const Lines moves = Lines(lines_).subspan(next_ + 1, end - next_ - 1);
    RecordBuilder game(Position::start(stakes_for(players->score, moves)),
                       tags_for(players->names, number.value_or(1)), start);
    for (const std::string_view line : moves) {
      ++next_;
      game.set_line(line_number());
      const std::string_view bare = ply::trim(line);
      if (bare.starts_with(';') || bare.starts_with('#')) {
        game.comment(std::string(ply::trim(bare.substr(1))));
      } else {
        read_entries(line, game);
      }
    }
    return game.finish();
  }

  // A file need not say that a match has no Crawford rule, but a double in that game shows it.
  Stakes stakes_for(ply::PerSide<int> score, Lines moves) {
    Stakes stakes{.has_cube = has_cube_,
                  .jacoby = jacoby_ && has_cube_ && length_ == 0,
                  .length = length_,
                  .score = score};
    const bool is_first_at_match_point = stakes.has_match_point() &&
                                         !std::exchange(had_match_point_, true) &&
                                         score.first != score.second;
    stakes.crawford = has_cube_ && is_first_at_match_point &&
                      std::ranges::none_of(moves, [](std::string_view line) {
                        return line.find("Doubles") != line.npos;
                      });
    return stakes;
  }

  std::vector<ply::Tag> tags_for(const ply::PerSide<std::string>& names,
                                 std::int64_t number) const {
    std::vector<ply::Tag> tags = tags_;
    for (const ply::Tag& tag :
         {ply::Tag{"White", names.first, line_number()},
          {"Black", names.second, line_number()},
          {std::string(game_number_tag), std::to_string(number), line_number()}}) {
      if (std::ranges::count(tags, tag.name, &ply::Tag::name) == 0) tags.push_back(tag);
    }
    return tags;
  }

  std::vector<std::string_view> lines_;
  std::int64_t first_line_;
  std::size_t next_ = 0;
  std::vector<ply::Tag> tags_;
  std::string variation_;
  int length_ = 0;
  bool has_cube_ = true;
  bool jacoby_ = false;
  bool had_match_point_ = false;
};

}  // namespace

// A heading's other lines could as well be tags of PGN that were made into comments.
bool starts_match(std::string_view line, std::string_view title) {
  if (const std::optional<ply::Tag> tag = heading_in(line))
    return tag->name == "Player 1" || tag->name == "Match ID" || tag->name == "EventDate";
  return length_in(line) ||
         (game_number_in(title) && players_in(line) && line.find('/') == line.npos);
}

std::unique_ptr<ply::RecordFormat::Collector> match_collector() {
  return ply::RecordFormat::line_collector([has_games = false](std::string_view line) mutable {
    has_games = has_games || game_number_in(line) || line.starts_with("1)");
    return line.starts_with('[') || line.starts_with("(;") ||
           (has_games && (heading_in(line) || length_in(line)));
  });
}

std::vector<ply::RecordTree> read_match(std::string_view text, std::int64_t first_line) {
  return MatchReader(text, first_line).read();
}

}  // namespace backgammon::mat
