#include "engine/gtp_game.hpp"

#include <algorithm>

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "record/limits.hpp"

namespace ply::engine {

namespace {

bool is_turn_of(const State& state, Side side) {
  return state.to_move() == side && !state.moves().empty();
}

}  // namespace

// Where stones can be set up freely, the same stones make a new start. A pass in between would
// let the next pass end the game, which the engine would take for a win. Other games need one.
bool GtpGame::give_turn(std::unique_ptr<State>& state, Side side) const {
  if (is_turn_of(*state, side)) return true;
  const std::optional<std::string> text = dialect_.declared().sets_up_by_playing
                                              ? setup_.game->text_of(state->view(), side)
                                              : std::nullopt;
  try {
    Warnings ignored;
    if (text) state = setup_.game->parse(*text, setup_.options, ignored);
  } catch (const InputError&) {
    return false;
  }
  if (const auto pass = dialect_.read_move(*state, "pass"); pass && !text) state->push(*pass);
  return is_turn_of(*state, side);
}

std::unique_ptr<State> GtpGame::turn_of(Side side) const {
  std::unique_ptr<State> state = state_->clone();
  return give_turn(state, side) ? std::move(state) : nullptr;
}

bool GtpGame::play(Side side, std::string_view vertex) {
  if (entries_.size() >= RecordLimits::plies) return false;
  if (state_->moves().empty() && lower_case(vertex) == "pass") {
    entries_.push_back({side, std::nullopt});
    return true;
  }
  // Copying the whole game for each move in turn would make a long game slow.
  const bool is_in_turn = is_turn_of(*state_, side);
  std::unique_ptr<State> other = is_in_turn ? nullptr : turn_of(side);
  if (!is_in_turn && !other) return false;
  const std::optional<Move> move = dialect_.read_move(other ? *other : *state_, vertex);
  if (!move) return false;
  if (other) state_ = std::move(other);
  state_->push(*move);
  entries_.push_back({side, move});
  return true;
}

bool GtpGame::undo() {
  if (entries_.empty()) return false;
  entries_.pop_back();
  replay();
  return true;
}

void GtpGame::replay() {
  state_ = setup_.start();
  for (const Entry& entry : entries_) {
    if (entry.move && give_turn(state_, entry.side)) state_->push(*entry.move);
  }
}

void GtpGame::restart(GameSetup setup) {
  state_ = setup.start();
  setup_ = std::move(setup);
  entries_.clear();
}

void GtpGame::rescore(const Options& options) {
  setup_.options = options;
  replay();
}

std::vector<std::string> GtpGame::stones() const {
  std::vector<std::string> names;
  for (const Cell& cell : state_->view().cells) {
    if (cell.piece) names.push_back(dialect_.write_cell(cell.name));
  }
  return names;
}

bool GtpGame::is_vertex(std::string_view text) const {
  const std::string name = lower_case(text);
  const auto spells = [&](const auto& named) { return lower_case(named.second) == name; };
  const auto names = [&](const Cell& cell) { return dialect_.write_cell(cell.name) == name; };
  return name == "pass" || std::ranges::any_of(dialect_.declared().named_moves, spells) ||
         std::ranges::any_of(state_->view().cells, names);
}

}  // namespace ply::engine
