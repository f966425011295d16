#include "learn/network_examples.hpp"

#include <bit>

#include <plyboard/abilities/steps.hpp>
#include <plyboard/toolkit/value.hpp>

#include "network/heads.hpp"
#include "network/scale.hpp"

namespace ply {

namespace {

/// The first side's, from -1 to 1 or in points.
double result_of(const PackedGame& game, const Game& rules, TargetSettings settings) {
  if (rules.has_chance()) return game.points;
  const double win = std::clamp(game.points, -1, 1);
  if (!game.margin) return win;
  return std::lerp(win, expected_result(100.0 * *game.margin, rules), settings.margin_share);
}

bool is_between_turns(const State& state) {
  const auto* steps = state.ability<ability::Steps>();
  return steps == nullptr || !steps->is_mid_turn(state);
}

/// A forced win says nothing of its margin.
bool is_usable(double value, TargetSettings settings) {
  constexpr double forced = 0.9999;
  return settings.margin_share == 0 || std::abs(value) < forced;
}

/// The targets of a game's positions, from its end backwards, as each builds on the next.
class LambdaReturn {
 public:
  LambdaReturn(const PackedGame& game, const Game& rules, TargetSettings settings)
      : settings_(settings),
        has_dice_(rules.has_chance()),
        result_(result_of(game, rules, settings)),
        return_(result_) {}

  /// For the turn before the last one asked about, given what its search expected for the mover.
  double earlier(int sign, std::optional<double> searched) {
    // A later win is worth a little less, so that a side that is winning makes progress.
    return_ *= has_dice_ ? 1 : 0.997;
    if (searched && (has_dice_ || is_usable(*searched, settings_)))
      return_ = std::lerp(sign * *searched, return_, settings_.lambda);
    return sign * std::lerp(return_, result_, settings_.result_share);
  }

 private:
  TargetSettings settings_;
  bool has_dice_;
  double result_;
  double return_;
};

void add_if_useful(const NetworkExample& example, std::vector<NetworkExample>& list) {
  if (example.moves > 0 || !std::isnan(example.target)) list.push_back(example);
}

std::optional<double> searched_value(const PackedGame& packed, std::size_t step, const Game& game) {
  if (packed.scores[step] == PackedGame::no_score) return std::nullopt;
  return expected_result(packed.scores[step], game);
}

}  // namespace

NetworkExampleMaker::NetworkExampleMaker(const GameSetup& game, const Inputs& inputs)
    : game_(game),
      inputs_(inputs),
      rows_(inputs.board),
      words_(2 * Features::words_for(inputs.features.size)) {
  if (inputs.has_policy) ends_.reset(inputs.board.cells);
  if (const detail::CellReader* reader = detail::cell_reader_for(inputs, *game.start()))
    cells_.emplace(inputs.view, *reader);
}

void NetworkExampleMaker::add(const PackedGame& game, TargetSettings settings, bool is_held_out,
                              Examples<NetworkExample>& examples) {
  if (!game.margin) settings.margin_share = 0;
  if (game_.game->ability<ability::Stakes>() != nullptr) {
    add_with_odds(game, settings, is_held_out, examples);
  } else {
    add_with_scores(game, settings, is_held_out, examples);
  }
}

void NetworkExampleMaker::add_with_scores(const PackedGame& game, TargetSettings settings,
                                          bool is_held_out, Examples<NetworkExample>& examples) {
  std::vector<NetworkExample>& kept = is_held_out ? examples.held_out : examples.training;
  random_ = Random(game.end_checksum);
  const std::unique_ptr<State> state = game.replay(game_);
  std::vector<PackedFinding> findings = game.unpack_findings();
  LambdaReturn targets(game, state->game(), settings);
  bool is_quiet = true;
  std::optional<NetworkExample> waiting;  // to learn what led to it
  for (std::size_t step = game.steps.size(); step-- > 0;) {
    const Move move = state->history().back();
    state->pop();
    if (std::optional<NetworkExample> later = std::exchange(waiting, {})) {
      if (state->chance_to_move()) later->target = NAN;
      later->last_cell = last_cell_for(later->mover, *state, move);
      add_if_useful(*later, kept);
    }
    if (step < game.opening) break;

    std::optional<double> searched = searched_value(game, step, state->game());
    std::optional<std::size_t> choice = game.steps[step];
    for (; !findings.empty() && findings.back().step == step; findings.pop_back()) {
      if (findings.back().path.empty()) {
        searched = findings.back().value;
        choice = draw_choice(findings.back());
      } else if (!is_held_out) {
        add_finding(findings.back(), settings, *state, examples);
      }
    }
    is_quiet = is_quiet && state->is_quiet(move);
    const int sign = state->to_move() == Side::first ? 1 : -1;
    const bool starts_turn = is_between_turns(*state);
    const double target = starts_turn ? targets.earlier(sign, searched) : 0;
    const bool has_value = starts_turn && std::exchange(is_quiet, true) && inputs_.judges(*state);
    if (!has_value && !inputs_.has_policy) continue;
    waiting = example_of(*state, choice, examples);
    if (!has_value) continue;
    waiting->target = static_cast<float>(target);
    waiting->margin = static_cast<float>(sign) * game.margin.value_or(NAN);
    waiting->drawn = game.points == 0 ? 1 : 0;
  }
}

// A game keeps only one score for each move, so the teacher judges its positions afresh.
void NetworkExampleMaker::add_with_odds(const PackedGame& game, TargetSettings settings,
                                        bool is_held_out, Examples<NetworkExample>& owner) {
  std::vector<NetworkExample>& kept = is_held_out ? owner.held_out : owner.training;
  const std::unique_ptr<State> state = game.replay(game_);
  const ability::Stakes& stakes = *state->ability<ability::Stakes>();
  const std::optional<Odds> result = state->outcome() ? stakes.known_odds(*state) : std::nullopt;
  if (!result) return;
  if (!teacher_ && settings.teacher != nullptr) teacher_.emplace(*settings.teacher);
  const auto blend = [](const Odds& one, const Odds& other, double share) {
    Odds both;
    both.add(one, 1 - share);
    both.add(other, share);
    return both;
  };
  Odds ahead = *result;
  for (std::size_t step = game.steps.size(); step-- > std::max<std::size_t>(game.opening, 1);) {
    state->pop();
    if (!state->chance_to_move()) continue;
    const std::optional<Odds> known = stakes.known_odds(*state);
    const Odds target = known ? *known : blend(ahead, *result, settings.result_share);
    kept.push_back(example_of(*state, std::nullopt, owner, &target));
    kept.back().target = static_cast<float>(target.points(state->to_move()));
    if (known) {
      ahead = *known;
    } else if (teacher_ && teacher_->has_odds()) {
      Odds judged = teacher_->odds(*state, state->to_move());
      for (const Side side : both_sides)
        judged.hold_to(side, stakes.worst_loss(*state, opponent(side)));
      ahead = blend(judged, ahead, settings.lambda);
    }
  }
}

void NetworkExampleMaker::add_finding(const PackedFinding& finding, TargetSettings settings,
                                      State& state, Examples<NetworkExample>& examples) {
  const std::size_t before = state.history().size();
  const auto move_at = [&](std::size_t place) {
    if (place >= state.moves().size()) throw InputError("a finding has a move that is not legal");
    return state.moves()[place];
  };
  for (const std::uint16_t place : finding.path.first(finding.path.size() - 1))
    state.push(move_at(place));
  const Move last = move_at(finding.path.back());
  const bool follows_decision = !state.chance_to_move();
  const PerSide last_cells{last_cell_for(Side::first, state, last),
                           last_cell_for(Side::second, state, last)};
  state.push(last);

  const bool has_value =
      follows_decision && is_between_turns(state) && inputs_.judges(state) &&
      is_usable(finding.value, settings) &&
      state.is_quiet(finding.choices.empty() ? null_move : move_at(finding.choices.front()));
  NetworkExample example = example_of(state, draw_choice(finding), examples);
  example.last_cell = last_cells[example.mover];
  example.bound = finding.bound;
  if (has_value) example.target = static_cast<float>(finding.value);
  add_if_useful(example, examples.training);
  while (state.history().size() > before) state.pop();
}

std::optional<std::size_t> NetworkExampleMaker::draw_choice(const PackedFinding& finding) {
  std::optional<std::size_t> choice;
  std::uint64_t so_far = 0;
  for (std::size_t at = 0; at + 1 < finding.choices.size(); at += 2) {
    const std::uint16_t visits = finding.choices[at + 1];
    so_far += visits;
    if (visits > 0 && random_.below(so_far) < visits) choice = finding.choices[at];
  }
  return choice;
}

NetworkExample NetworkExampleMaker::example_of(const State& state,
                                               std::optional<std::size_t> choice,
                                               Examples<NetworkExample>& owner, const Odds* odds) {
  if (!cells_ || !cells_->update(state.ability<detail::ReadableCells>()->bytes(state),
                                 state.to_move(), words_)) {
    std::ranges::fill(words_, 0);
    inputs_.list(state, words_);
  }
  features_.clear();
  NetworkExample example{.mover = state.to_move()};
  example.own = append_features(example.mover);
  example.opposing = append_features(opponent(example.mover));
  if (inputs_.has_policy && choice && !state.chance_to_move())
    example.moves = append_moves(state, *choice);
  example.has_odds = odds != nullptr;
  if (example.has_odds) {
    for (const double head : detail::as_heads(*odds, example.mover))
      features_.push_back(static_cast<std::uint16_t>(std::lround(head * NetworkExample::certain)));
  }
  example.features = owner.keep(features_);
  return example;
}

std::uint16_t NetworkExampleMaker::append_features(Side side) {
  const std::size_t before = features_.size();
  const std::size_t half = words_.size() / 2;
  for (std::size_t word = 0; word < half; ++word) {
    for (auto bits = words_[(side == Side::first ? 0 : half) + word]; bits != 0; bits &= bits - 1) {
      const auto feature = static_cast<int>(64 * word) + std::countr_zero(bits);
      if (feature < inputs_.features.size) features_.push_back(feature);
    }
  }
  return static_cast<std::uint16_t>(features_.size() - before);
}

// A softmax over an even sample of the other moves learns the same odds as one over all of them.
std::uint8_t NetworkExampleMaker::append_moves(const State& state, std::size_t choice) {
  constexpr std::size_t most = 32;
  moves_.assign(state.moves().begin(), state.moves().end());
  if (moves_.size() < 2 || choice >= moves_.size()) return 0;
  const std::size_t count = std::min(moves_.size(), most);
  for (std::size_t at = 0; at < count; ++at) {
    std::swap(moves_[at], moves_[at == 0 ? choice : at + random_.below(moves_.size() - at)]);
    const detail::MoveEnds ends = ends_.of(state, moves_[at]);
    for (const int cell : {ends.from, ends.to})
      features_.push_back(rows_.seen_by(state.to_move(), cell));
  }
  return static_cast<std::uint8_t>(count);
}

NetworkExample::Input NetworkExampleMaker::last_cell_for(Side mover, const State& before,
                                                         Move move) {
  if (!inputs_.has_policy || before.chance_to_move()) return NetworkExample::no_cell;
  return static_cast<NetworkExample::Input>(rows_.seen_by(mover, ends_.of(before, move).to));
}

}  // namespace ply
