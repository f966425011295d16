#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/player.hpp>

#include "base/phrases.hpp"
#include "game/move_summary.hpp"
#include "game/resignation.hpp"
#include "game/setup.hpp"
#include "play/game_console.hpp"
#include "search/levels.hpp"
#include "search/shown_score.hpp"
#include "search/stakes_analysis.hpp"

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
    steps_.emplace(turn.state);
    while (const std::optional<std::string> line = console().ask(prompt_for(turn))) {
      try {
        if (std::optional<Action> action = interpret(ply::trim(*line), turn))
          return std::move(*action);
      } catch (const ply::InputError& error) {
        console().say(error.what());
      }
    }
    if (!turn.stop.stop_requested()) explain_unfinished_turn(turn);
    return ply::Leave{"the input ended"};
  }

  bool accepts_draw(const Turn& turn) override {
    const ply::Side offerer = turn.state.to_move();
    console().say(side_name(offerer) + " offers a draw.");
    const std::string word = answer_of(opponent(offerer), turn).value_or("");
    return is_yes(word) || word == "draw";
  }

  // A script that ends with its resignation expects the game to end too.
  bool accepts_resignation(const Turn& turn, ply::Side loser, int grade) override {
    console().say(fmt::format("{} offers to resign {}.", side_name(loser),
                              ply::Resignation{loser, grade}.text(turn.state)));
    const std::optional<std::string> word = answer_of(opponent(loser), turn);
    return word ? is_yes(*word) : !turn.stop.stop_requested();
  }

 private:
  static bool is_yes(std::string_view word) {
    return word == "yes" || word == "y" || word == "accept";
  }

  std::optional<std::string> answer_of(ply::Side side, const Turn& turn) {
    const std::optional<std::string> answer =
        console().ask({.text = side_name(side) + ", accept? (yes/no) ",
                       .completions = {"yes", "no"},
                       .stop = turn.stop});
    return answer ? std::optional(ply::lower_case(ply::trim(*answer))) : std::nullopt;
  }

  /// None keeps the turn going.
  using Reply = std::optional<Action>;

  struct Command {
    std::string_view name;
    std::string_view help;
    Reply (*run)(Human&, const Turn&, std::string_view argument);
  };

  static std::span<const Command> commands() {
    using Text = std::string_view;
    static constexpr std::array<Command, 14> all{{
        {"help", "show this", [](Human& self, const Turn&, Text) { return self.help(); }},
        {"moves", "list the legal moves",
         [](Human& self, const Turn& turn, Text which) { return self.list_moves(turn, which); }},
        {"undo", "take back your last move",
         [](Human& self, const Turn&, Text) { return self.undo(); }},
        {"redo", "play again what you took back",
         [](Human& self, const Turn& turn, Text) { return self.redo(turn); }},
        {"history", "list the moves so far",
         [](Human& self, const Turn&, Text) { return self.history(); }},
        {"position", "show the position as text",
         [](Human& self, const Turn& turn, Text) { return self.position(turn); }},
        {"eval", "ask the computer who stands better",
         [](Human& self, const Turn& turn, Text) { return self.evaluate(turn); }},
        {"level", "show the computer's level; 'level N' changes it",
         [](Human& self, const Turn& turn, Text level) { return self.level(turn, level); }},
        {"hint", "ask the computer for a move",
         [](Human& self, const Turn& turn, Text) { return self.hint(turn); }},
        {"flip", "turn the board round",
         [](Human& self, const Turn&, Text) { return self.flip(); }},
        {"draw", "offer a draw", [](Human& self, const Turn&, Text) { return self.offer_draw(); }},
        {"resign", "give up the game",
         [](Human& self, const Turn&, Text grade) { return self.resign(grade); }},
        {"save", "save the game; 'save FILE' says where",
         [](Human& self, const Turn&, Text path) { return self.save(path); }},
        {"quit", "stop without a result",
         [](Human& self, const Turn& turn, Text) { return self.quit(turn); }},
    }};
    return all;
  }

  ply::Prompt prompt_for(const Turn& turn) const {
    const std::string begun = steps_->is_begun() ? ' ' + steps_->text() : "";
    ply::Prompt prompt{side_name(turn.state.to_move()) + begun + "> ",
                       legal_moves(steps_->position()), turn.deadline, turn.stop};
    for (const Command& command : commands()) prompt.completions.emplace_back(command.name);
    return prompt;
  }

  Reply interpret(std::string_view line, const Turn& turn) {
    if (line.empty()) return std::nullopt;
    const std::string_view first = ply::words(line).front();
    std::string word = ply::lower_case(first);
    if (word == "?") word = "help";
    if (word == "exit") word = "quit";
    const std::string_view argument = ply::trim(line.substr(first.size()));
    if (word == "back" && steps_->is_begun()) word = "undo";
    const bool fits = argument.empty() || word == "save" || word == "level" ||
                      (word == "resign" && stakes() != nullptr) ||
                      (word == "moves" && argument == "all");
    for (const Command& command : commands()) {
      if (word == command.name && fits && !is_token(line, steps_->position()))
        return command.run(*this, turn, argument);
    }
    const std::vector<ply::Move> turns = turn.state.read_move(line).matches;
    const bool is_step = !steps_->position().read_move(line).matches.empty();
    if (turns.empty() && !is_step) suggest_command(line, word);
    // In the middle of a turn, a slip must not be taken for another turn altogether.
    const bool is_turn =
        std::ranges::any_of(turns, [&](ply::Move whole) { return steps_->can_become(whole); });
    const bool means_step = steps_->is_begun() ? is_step || !is_turn : is_step && !is_turn;
    if (means_step) return take_step(steps_->position().parse_move(line));
    return ply::Play{turn.state.parse_move(line)};
  }

  Reply take_step(ply::Move step) {
    if (const std::optional<ply::Move> whole = steps_->finished_by(step)) return ply::Play{*whole};
    steps_->take(step);
    show_steps();
    return std::nullopt;
  }

  void show_steps() {
    if (auto* screen = dynamic_cast<ply::GameConsole*>(&console())) screen->show_steps(*steps_);
    if (!steps_->is_begun()) return;
    const std::vector<std::string> next = legal_moves(steps_->position());
    console().say(next.empty()
                      ? "No step can follow. Type 'back'."
                      : fmt::format("Type the next step, such as {}, or 'back'.", next.front()));
  }

  // Input that stops there has most likely taken the steps for a whole turn.
  void explain_unfinished_turn(const Turn& turn) {
    if (!steps_->is_begun()) return;
    try {
      turn.state.parse_move(steps_->text());
    } catch (const ply::InputError& error) {
      console().say(error.what());
    }
  }

  Reply undo() {
    if (!steps_->is_begun()) return ply::TakeBack{};
    steps_->take_back();
    show_steps();
    return std::nullopt;
  }

  // A declined offer starts the turn afresh, which would lose the steps.
  Reply offer_draw() {
    if (steps_->is_begun())
      throw ply::InputError("a draw is offered before the turn's first step; type 'back' first");
    return ply::OfferDraw{};
  }

  Reply resign(std::string_view grade) const {
    return ply::Resign{grade.empty() ? 1 : ply::grade_named(grade, context_.game)};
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
      text += fmt::format("\n  {:<10}{}", command.name, command.help);
    if (context_.game.ability<ply::ability::Steps>() != nullptr)
      text += "\nA turn can also be typed one step at a time, and 'back' takes a step back.";
    if (stakes() != nullptr) {
      const auto& grades = stakes()->terms().grades;
      text += fmt::format(
          "\nA resignation may be refused. To offer more, type 'resign {}' or 'resign {}'.",
          grades[1], grades[2]);
    }
    console().say(text);
    return std::nullopt;
  }

  Reply list_moves(const Turn& turn, std::string_view which) {
    const bool is_begun = steps_->is_begun();
    const ply::State& state = is_begun ? steps_->position() : turn.state;
    const std::optional<std::string> summary =
        is_begun || which == "all" ? std::nullopt : ply::summarise_moves(state);
    console().say(fmt::format("{}: {}", is_begun ? "Next steps" : "Legal moves",
                              summary ? *summary + "\nType 'moves all' for the whole list."
                                      : fmt::format("{}", fmt::join(legal_moves(state), ", "))));
    return std::nullopt;
  }

  ply::SearchReport advice(const Turn& turn, int lines = 1) {
    if (!adviser_) adviser_ = context_.searchers.create("", context_.game, {});
    ply::SearchLimits limits{.nodes = 1'000'000,
                             .movetime = std::chrono::seconds(1),
                             .clock = turn.clocks[turn.state.to_move()],
                             .lines = lines};
    if (steps_->is_begun()) {
      std::ranges::copy_if(turn.state.moves(), std::back_inserter(limits.only),
                           [this](ply::Move whole) { return steps_->can_become(whole); });
    }
    return adviser_->search(turn.state, limits, turn.stop, {});
  }

  Reply hint(const Turn& turn) {
    const ply::SearchReport report = advice(turn, stakes() != nullptr ? ply::usual_candidates : 1);
    const ply::Line& best = report.lines.front();
    console().say(fmt::format("Hint: {} ({})", turn.state.notate(best.moves.front()),
                              ply::shown_score(best.score, context_.game.info())));
    if (stakes() == nullptr) return std::nullopt;
    std::string table = ply::StakesAnalysis::of(turn.state, report, *adviser_).text(turn.state);
    table.pop_back();
    console().say(table);
    return std::nullopt;
  }

  // Unlike a hint, it gives no move away.
  Reply evaluate(const Turn& turn) {
    console().say(
        fmt::format("Score for {}: {}", side_name(turn.state.to_move()),
                    ply::shown_score(advice(turn).lines.front().score, context_.game.info())));
    return std::nullopt;
  }

  Reply redo(const Turn& turn) {
    game_console().redo(turn.state.to_move());
    return std::nullopt;
  }

  Reply history() {
    const std::string moves = game_console().history();
    console().say(moves.empty() ? "No move has been played." : moves);
    return std::nullopt;
  }

  Reply position(const Turn& turn) {
    console().say(turn.state.text());
    for (const auto& [name, text] : ply::position_ids(turn.state)) {
      if (text != turn.state.text()) console().say(text);
    }
    return std::nullopt;
  }

  Reply level(const Turn& turn, std::string_view wanted) {
    const ply::Side computer = opponent(turn.state.to_move());
    if (!wanted.empty()) {
      const std::int64_t number = ply::parse_integer(wanted).value_or(-1);
      if (number < 0 || number > ply::full_strength) {
        throw ply::InputError(
            fmt::format("a level is from 0 to {}, not {}", ply::full_strength, ply::quote(wanted)));
      }
      game_console().set_level(computer, static_cast<int>(number));
    }
    console().say(
        fmt::format("{} plays at level {}.", side_name(computer), game_console().level(computer)));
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

  Reply quit(const Turn& turn) {
    explain_unfinished_turn(turn);
    return ply::Leave{side_name(turn.state.to_move()) + " quit"};
  }

  const ply::ability::Stakes* stakes() const {
    return context_.game.ability<ply::ability::Stakes>();
  }
  ply::Console& console() const { return *context_.console; }
  ply::GameConsole& game_console() const {
    auto* console = dynamic_cast<ply::GameConsole*>(context_.console);
    if (console == nullptr) throw ply::InputError("that command does not work in this front end");
    return *console;
  }
  const std::string& side_name(ply::Side side) const {
    return context_.game.info().sides[side].name;
  }

  ply::Context context_;
  std::unique_ptr<ply::Searcher> adviser_;
  std::optional<ply::PartialTurn> steps_;  // of the turn that is being asked for
};

}  // namespace

PLYBOARD_PLAYER(Human, .name = "human",
                .help = "A person, who types moves and commands; U for short", .person = true)
