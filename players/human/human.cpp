#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <plyboard/player.hpp>

#include "base/phrases.hpp"

namespace {

using ply::Action;
using ply::Turn;

std::vector<std::string> legal_moves(const ply::State& state) {
  std::vector<std::string> names;
  for (const ply::Move move : state.moves()) names.push_back(state.notate(move));
  std::ranges::sort(names);
  return names;
}

bool is_token(std::string_view text, const ply::State& state) {
  return std::ranges::any_of(state.moves(),
                             [&](ply::Move move) { return state.token(move) == text; });
}

class Human final : public ply::Player {
 public:
  Human(const ply::Options& /*options*/, const ply::Context& context) : context_(context) {
    if (context.console == nullptr)
      throw ply::InputError("a human player needs a front end to type in");
  }

  Action take_turn(const Turn& turn) override {
    ply::Prompt prompt{side_name(turn.state.to_move()) + "> ", legal_moves(turn.state),
                       turn.deadline, turn.stop};
    for (const Command& command : commands()) prompt.completions.emplace_back(command.name);
    while (const std::optional<std::string> line = console().ask(prompt)) {
      try {
        if (std::optional<Action> action = interpret(ply::trim(*line), turn))
          return std::move(*action);
      } catch (const ply::InputError& error) {
        console().say(error.what());
      }
    }
    return ply::Leave{"the input ended"};
  }

  bool accepts_draw(const Turn& turn) override {
    const ply::Side offerer = turn.state.to_move();
    console().say(side_name(offerer) + " offers a draw.");
    const std::optional<std::string> answer =
        console().ask({.text = side_name(opponent(offerer)) + ", accept? (yes/no) ",
                       .completions = {"yes", "no"},
                       .stop = turn.stop});
    const std::string word = ply::lower_case(ply::trim(answer.value_or("")));
    return word == "yes" || word == "y" || word == "draw" || word == "accept";
  }

 private:
  /// None keeps the turn going.
  using Reply = std::optional<Action>;

  struct Command {
    std::string_view name;
    std::string_view help;
    Reply (*run)(Human&, const Turn&, std::string_view argument);
  };

  static std::span<const Command> commands() {
    using Text = std::string_view;
    static constexpr std::array<Command, 9> all{{
        {"help", "show this", [](Human& self, const Turn&, Text) { return self.help(); }},
        {"moves", "list the legal moves",
         [](Human& self, const Turn& turn, Text) { return self.list_moves(turn); }},
        {"undo", "take back your last move",
         [](Human&, const Turn&, Text) { return Reply(ply::TakeBack{}); }},
        {"hint", "ask the computer for a move",
         [](Human& self, const Turn& turn, Text) { return self.hint(turn); }},
        {"flip", "turn the board round",
         [](Human& self, const Turn&, Text) { return self.flip(); }},
        {"draw", "offer a draw", [](Human&, const Turn&, Text) { return Reply(ply::OfferDraw{}); }},
        {"resign", "give up the game",
         [](Human&, const Turn&, Text) { return Reply(ply::Resign{}); }},
        {"save", "save the game; 'save FILE' says where",
         [](Human& self, const Turn&, Text path) { return self.save(path); }},
        {"quit", "stop without a result",
         [](Human& self, const Turn& turn, Text) { return self.quit(turn); }},
    }};
    return all;
  }

  Reply interpret(std::string_view line, const Turn& turn) {
    if (line.empty()) return std::nullopt;
    const std::string_view first = ply::words(line).front();
    std::string word = ply::lower_case(first);
    if (word == "?") word = "help";
    if (word == "exit") word = "quit";
    const std::string_view argument = ply::trim(line.substr(first.size()));
    for (const Command& command : commands()) {
      if (word == command.name && (argument.empty() || word == "save") &&
          !is_token(line, turn.state))
        return command.run(*this, turn, argument);
    }
    if (turn.state.read_move(line).matches.empty()) suggest_command(line, word);
    return ply::Play{turn.state.parse_move(line)};
  }

  static void suggest_command(std::string_view line, const std::string& word) {
    for (const Command& command : commands()) {
      if (ply::edit_distance(word, command.name) > 1) continue;
      throw ply::InputError(fmt::format("{} is not a move or a command; did you mean '{}'?",
                                        ply::quote(line), command.name));
    }
  }

  Reply help() {
    const std::string& how = context_.game.info().how_to_move;
    std::string text = (how.empty() ? "Type a move." : how) + " Or type:";
    for (const Command& command : commands())
      text += fmt::format("\n  {:<8}{}", command.name, command.help);
    console().say(text);
    return std::nullopt;
  }

  Reply list_moves(const Turn& turn) {
    console().say(fmt::format("Legal moves: {}", fmt::join(legal_moves(turn.state), ", ")));
    return std::nullopt;
  }

  Reply hint(const Turn& turn) {
    if (!adviser_) adviser_ = context_.searchers.create("", context_.game, {});
    const ply::SearchLimits limits{.nodes = 1'000'000,
                                   .movetime = std::chrono::seconds(1),
                                   .clock = turn.clocks[turn.state.to_move()]};
    const ply::Line best = adviser_->search(turn.state, limits, turn.stop, {}).lines.front();
    console().say(
        fmt::format("Hint: {} ({})", turn.state.notate(best.moves.front()), best.score.text()));
    return std::nullopt;
  }

  Reply flip() {
    console().flip_board();
    return std::nullopt;
  }

  Reply save(std::string_view path) {
    const bool quoted = path.size() > 2 && path.front() == path.back() &&
                        (path.front() == '"' || path.front() == '\'');
    console().say("Saved to " +
                  console().save_game(quoted ? path.substr(1, path.size() - 2) : path));
    return std::nullopt;
  }

  Reply quit(const Turn& turn) { return ply::Leave{side_name(turn.state.to_move()) + " quit"}; }

  ply::Console& console() const { return *context_.console; }
  const std::string& side_name(ply::Side side) const {
    return context_.game.info().sides[side].name;
  }

  ply::Context context_;
  std::unique_ptr<ply::Searcher> adviser_;
};

}  // namespace

PLYBOARD_PLAYER(Human, .name = "human",
                .help = "A person, who types moves and commands; U for short", .person = true)
