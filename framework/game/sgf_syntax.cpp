// SGF as a game's RecordFormat.

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "game/sgf_moves.hpp"
#include "game/sgf_tags.hpp"

namespace ply::sgf {

namespace {

constexpr int number_by_default = 1;

/// By the numbers that the specification gives to the better known games.
std::string describe_number(const std::string& number) {
  constexpr std::array<std::string_view, 12> names{"",           "Go",
                                                   "Othello",    "chess",
                                                   "Gomoku",     "nine men's morris",
                                                   "backgammon", "Chinese chess",
                                                   "shogi",      "Lines of Action",
                                                   "Ataxx",      "Hex"};
  const std::int64_t index = parse_integer(number).value_or(0);
  if (index < 1 || index >= std::ssize(names)) return "the game " + quote(number);
  return fmt::format("{}, GM[{}],", names.at(index), index);
}

void exchange_colours_if_white_opens(Tree& tree) {
  const auto opening = std::ranges::find_if(tree, [](const Node& node) {
    return node.find("B") != nullptr || node.find("W") != nullptr;
  });
  if (opening == tree.end() || opening->find("W") == nullptr) return;
  for (Node& node : tree) {
    for (Property& property : node.properties) {
      if (property.name == "B" || property.name == "W")
        property.name = property.name == "B" ? "W" : "B";
    }
  }
}

class Format final : public RecordFormat {
 public:
  explicit Format(SgfGame game) : game_(std::move(game)) {}

  std::string extension() const override { return "sgf"; }
  std::unique_ptr<Collector> collector() const override { return make_collector(); }

  Claim claim(std::string_view text) const override {
    const Node root = parse_root(text);
    if (const Property* number = root.find("GM"))
      return parse_integer(number->simple_text()) == game_.number ? Claim::stated : Claim::none;
    if (is_named_by_event(root)) return Claim::stated;
    return game_.number == number_by_default ? Claim::by_default : Claim::none;
  }

  RecordTree read(std::string_view text, std::int64_t first_line, const Game& game) const override {
    RecordTree record{.tags = {{"Game", game.info().name, first_line}}};
    try {
      Tree tree = parse_tree(text, first_line);
      const Property* number = tree.front().find("GM");
      if (number != nullptr && parse_integer(number->simple_text()) != game_.number)
        throw other_game(*number);
      if (number == nullptr && is_named_by_event(tree.front()))
        exchange_colours_if_white_opens(tree);
      read_moves(tree, game_, *take_tags(tree, game_, game, record), record);
    } catch (const Error& error) {
      record.flaw = {error.what(), error.line()};
    }
    return record;
  }

  std::string write(const RecordTree& record, const State& start) const override {
    return write_game(record, game_, start);
  }

 private:
  bool is_named_by_event(const Node& root) const {
    const Property* event = root.find("EV");
    return event != nullptr && !game_.event_prefix.empty() &&
           event->simple_text().starts_with(game_.event_prefix);
  }

  SgfGame game_;
};

}  // namespace

Error other_game(const Property& number) {
  return {number.line, fmt::format("this is {} in SGF, which Plyboard does not read here",
                                   describe_number(number.simple_text()))};
}

}  // namespace ply::sgf

namespace ply {

RecordSyntax sgf_syntax(SgfGame game) {
  return {.name = "SGF",
          .starts = [](std::string_view line,
                       std::string_view /*title*/) { return sgf::starts_game(line); },
          .format = std::make_shared<sgf::Format>(std::move(game))};
}

}  // namespace ply
