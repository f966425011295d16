#include "terminal/terminal_console.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/home_folder.hpp"
#include "base/unicode.hpp"
#include "search/levels.hpp"

namespace ply::terminal {

void TerminalConsole::hide_typing() {
  if (out_.is_terminal()) muted_.emplace();
}

std::optional<std::string> TerminalConsole::ask(const Prompt& prompt) {
  if (prompt.stop.stop_requested()) return std::nullopt;
  muted_.reset();
  if (!input_) input_ = LineInput::open(out_);
  std::optional<std::string> line = input_->read(prompt);
  hide_typing();
  return line;
}

std::string TerminalConsole::save_game(std::string_view path) {
  return printable(saver_.save(expand_home(path)).string());
}

std::string TerminalConsole::history() const {
  Record moves_alone;
  for (const RecordMove& move : recorder_.record().moves)
    moves_alone.moves.push_back({.text = move.text, .side = move.side, .number = move.number});
  const std::string text = write_record(moves_alone);
  return std::string(trim(std::string_view(text).substr(0, text.rfind(moves_alone.result))));
}

int TerminalConsole::level(Side side) const {
  const PlayerSetup& setup = players_[side]->setup();
  if (std::ranges::count(setup.type->options, "level", &OptionSpec::name) == 0) {
    throw InputError(fmt::format("{} is not played by the computer, so it has no level",
                                 game_.sides[side].name));
  }
  return setup.options.has("level") ? static_cast<int>(setup.options.integer("level"))
                                    : full_strength;
}

void TerminalConsole::set_level(Side side, int level) {
  PlayerSetup changed = players_[side]->setup();
  const int earlier = this->level(side);
  Options::Values values = changed.options.values();
  values["level"] = {.text = std::to_string(level), .given = true};
  changed.options = Options(values);
  if (changed.name == fmt::format("C{}", earlier)) changed.name = fmt::format("C{}", level);
  players_[side]->change(changed);
  screen_.rename(side, changed.name);
  recorder_.set_tag(game_.records.player_tags[side], changed.name);
  recorder_.set_tag(player_tag(game_, side), recorded_spec(changed));
}

}  // namespace ply::terminal
