#include <fmt/format.h>
#include <plyboard/base/text.hpp>
#include <plyboard/game/sgf_tree.hpp>

#include "gnu_sgf.hpp"
#include "notation.hpp"
#include "position_text.hpp"
#include "record_builder.hpp"

namespace backgammon::gnu_sgf {

namespace {

using ply::sgf::Node;
using ply::sgf::Property;

int point_of(Side side, char letter) {
  for (int point = off; point <= bar; ++point) {
    if (letter_of(side, point) == letter) return point;
  }
  throw ply::InputError(ply::quote({&letter, 1}) + " is no point");
}

int number_in(std::string_view text, std::string_view name) {
  constexpr int most = 32767;
  const std::int64_t number = ply::parse_integer(ply::trim(text)).value_or(-1);
  if (number < 0 || number > most)
    throw ply::InputError(
        fmt::format("{} is a number up to {}, not {}", name, most, ply::quote(text)));
  return static_cast<int>(number);
}

std::optional<Side> side_named(std::string_view text) {
  const std::string name = ply::lower_case(text.substr(0, 1));
  return name == "w" ? std::optional(white) : name == "b" ? std::optional(black) : std::nullopt;
}

Dice dice_in(std::string_view text) {
  const std::optional<Roll> roll = read_roll(text.substr(0, 2));
  if (!roll) throw ply::InputError(ply::quote(text) + " is no roll, and no use of the cube");
  return roll->dice();
}

class GameReader {
 public:
  explicit GameReader(std::int64_t first_line) : first_line_(first_line), line_(first_line) {}

  std::int64_t line() const { return line_; }

  ply::RecordTree read(const ply::sgf::Tree& tree) {
    read_root(tree.front());
    bool has_variations = false;
    for (const Node* node = &tree.front();; node = &tree[node->children.front()]) {
      for (const Property& property : node->properties) read_property(property);
      if (const Property* comment = node->find("C")) add_comment(*comment);
      has_variations = has_variations || node->children.size() > 1;
      if (node->children.empty()) break;
    }
    if (has_variations) game().doubt("only the main line of a game of backgammon is read");
    if (unplayed_) game().roll(turn_.value_or(game().position().mover), *unplayed_);
    if (const Property* result = tree.front().find("RE")) read_result(*result);
    return game().finish();
  }

 private:
  void read_root(const Node& root) {
    for (const auto& [theirs, ours] : tag_names) {
      const Property* property = root.find(theirs);
      if (property == nullptr) continue;
      tags_.push_back({std::string(ours), property->simple_text(), property->line});
      if (theirs == "DT") std::ranges::replace(tags_.back().value, '-', '.');
    }
    if (const Property* match = root.find("MI")) read_match_information(*match);
    const Property* rules = root.find("RU");
    const std::string names = rules != nullptr ? rules->simple_text() : "";
    for (const std::string_view rule : ply::split(names, ':')) {
      if (rule == "NoCube") stakes_.has_cube = false;
      if (rule == "Jacoby") stakes_.jacoby = !stakes_.is_match();
      if (rule == "CrawfordGame") stakes_.crawford = true;
      if (rule == "Nackgammon" || rule.starts_with("Hypergammon"))
        throw ply::InputError(
            fmt::format("this is {}, which Plyboard does not play", ply::quote(rule)));
    }
    if (!stakes_.has_cube) stakes_.jacoby = stakes_.crawford = false;
  }

  void read_match_information(const Property& match) {
    for (const std::string_view value : match.values) {
      const std::string_view key = value.substr(0, value.find(':'));
      const auto number = [&] { return number_in(value.substr(value.find(':') + 1), key); };
      if (key == "length") stakes_.length = number();
      if (key == "ws") stakes_.score.first = number();
      if (key == "bs") stakes_.score.second = number();
      if (key == "game")
        tags_.push_back({std::string(game_number_tag), std::to_string(number() + 1), match.line});
    }
  }

  void read_property(const Property& property) {
    line_ = property.line;
    const std::string& name = property.name;
    if (name == "W" || name == "B")
      return read_move(name == "W" ? white : black, property.simple_text());
    if (name == "PL") turn_ = side_named(property.simple_text());
    if (name == "DI") unplayed_ = dice_in(property.simple_text());
    if (name != "AE" && name != "AW" && name != "AB" && name != "CV" && name != "CP") return;
    if (game_) throw ply::InputError("the game was edited after its first move");
    if (name == "CV") stakes_.cube = number_in(property.simple_text(), "the cube");
    if (name == "CP") stakes_.owner = side_named(property.simple_text());
    if (!std::has_single_bit(static_cast<unsigned>(stakes_.cube)))
      throw ply::InputError(fmt::format("the cube cannot show {}", stakes_.cube));
    if (name.starts_with('A')) set_up(property);
  }

  void set_up(const Property& property) {
    unplayed_.reset();
    if (!armies_ || property.name == "AE") armies_.emplace();
    if (property.name == "AE") return;
    const Side side = property.name == "AW" ? white : black;
    Army& army = (*armies_)[side];
    for (const std::string& value : property.values) {
      if (army.on(off) == 0) throw ply::InputError("a side has more than 15 chequers");
      if (const int point = point_of(side, value.empty() ? ' ' : value.front()))
        army.move(off, point);
    }
  }

  void read_move(Side side, const std::string& text) {
    if (!game_) turn_ = side, begins_with_cube_ = text == "double";
    unplayed_.reset();
    game().set_line(line_);
    if (const std::optional<Move> action = read_unusual(text);
        action == offer_double || action == take || action == drop)
      return game().turn_cube(side, *action);
    game().roll(side, dice_in(text));
    if (text.size() % 2 != 0) throw ply::InputError(ply::quote(text) + " ends in half a step");
    std::string play;
    for (std::size_t at = 2; at < text.size(); at += 2)
      play += fmt::format("{}/{} ", point_of(side, text[at]), point_of(side, text[at + 1]));
    game().play(ply::trim(play));
    turn_.reset();
  }

  /// `W+2`, and `B+1R` after a resignation.
  void read_result(const Property& result) {
    line_ = result.line;
    game().set_line(line_);
    const std::string text = result.simple_text();
    const std::optional<Side> winner = side_named(text);
    if (!winner || text.size() < 2 || text[1] != '+') return;
    const std::string digits = text.substr(2, text.find_first_not_of("0123456789", 2) - 2);
    game().win(*winner,
               digits.empty() ? game().position().stakes.cube : number_in(digits, "a result"));
  }

  void add_comment(const Property& comment) {
    std::string text = ply::sgf::unescape(comment.values.front());
    game_ ? game_->comment(std::move(text)) : first_comments_.push_back(std::move(text));
  }

  /// Ends the set-up.
  RecordBuilder& game() {
    if (game_) return *game_;
    Position start = Position::start(stakes_);
    const bool is_usual = !armies_ || Board{armies_->first, armies_->second} == start.board;
    if (!is_usual || stakes_.cube > 1 || begins_with_cube_ || (armies_ && turn_)) {
      start.mover = turn_.value_or(white);
      start.opening = false;
      if (armies_) start.board = {(*armies_)[start.mover], (*armies_)[opponent(start.mover)]};
      start.begin_turn();
    }
    game_.emplace(start, std::move(tags_), first_line_);
    for (std::string& text : first_comments_) game_->comment(std::move(text));
    return *game_;
  }

  std::int64_t first_line_;
  std::int64_t line_;
  std::vector<ply::Tag> tags_;
  std::vector<std::string> first_comments_;
  Stakes stakes_{.has_cube = true};
  std::optional<ply::PerSide<Army>> armies_;
  std::optional<Side> turn_;
  std::optional<Dice> unplayed_;  // GNU Backgammon notes a roll apart only until it is played
  bool begins_with_cube_ = false;
  std::optional<RecordBuilder> game_;
};

}  // namespace

ply::RecordTree read_game(std::string_view text, std::int64_t first_line) {
  GameReader reader(first_line);
  try {
    const ply::sgf::Tree tree = ply::sgf::parse_tree(text, first_line);
    const Property* number = tree.front().find("GM");
    if (number == nullptr) throw ply::InputError("this SGF has no GM[6], which says backgammon");
    if (number->simple_text() != game_number) throw ply::sgf::other_game(*number);
    return reader.read(tree);
  } catch (const ply::sgf::Error& error) {
    return flawed_record(error.what(), first_line, error.line());
  } catch (const ply::InputError& error) {
    return flawed_record(error.what(), first_line, reader.line());
  }
}

}  // namespace backgammon::gnu_sgf
