#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <plyboard/detail/evaluation.hpp>
#include <plyboard/detail/perft.hpp>
#include <plyboard/detail/timeline.hpp>

namespace ply::detail {

/// The legal moves whose notation or token is `text`, give or take case, spacing and marks.
MoveReading match_spelling(const State& state, std::string_view text);

/// `text` without the typography that pasting brings, and without surrounding space.
std::string plain_move_text(std::string_view text);

/// `e4` for `1. e4` or `1...e4`; all of `text` if it is not one number and then more.
std::string_view without_move_number(std::string_view text);

/// Of several moves that `text` could be, keeps the one that it spells exactly, if there is one.
void prefer_exact_spelling(const State& state, std::string_view text, std::vector<Move>& moves);

/// State on top of a rules type: a timeline, with each position's moves once they are asked for.
template <class R>
class RulesState final : public State {
 public:
  RulesState(const Game& game, std::shared_ptr<const Options> options, Timeline<R> line)
      : game_(&game),
        options_(std::move(options)),
        max_plies_(game.info().max_plies),
        line_(std::move(line)) {}

  const Timeline<R>& timeline() const { return line_; }
  std::unique_ptr<RulesState> with(Timeline<R> line) const {
    return std::make_unique<RulesState>(*game_, options_, std::move(line));
  }
  /// For a state in steps: the turn that is now due must become one of these.
  void allow_only(std::vector<std::vector<Move>> turns) {
    only_from_ = history().size();
    only_ = std::move(turns);
  }

  const Game& game() const override { return *game_; }
  const Options& options() const override { return *options_; }
  std::unique_ptr<State> clone() const override {
    std::unique_ptr<RulesState> copy = with(line_);
    copy->only_from_ = only_from_;
    copy->only_ = only_;
    return copy;
  }

  Side to_move() const override { return now().to_move(); }
  bool chance_to_move() const override { return detail::chance_to_move(now()); }
  int chance_weight(Move move) const override {
    return detail::chance_weight(now(), first_step(move));
  }

  MoveSpan moves() const override {
    if (legal_.size() <= history().size()) legal_.resize(history().size() + 1);
    LegalMoves& legal = legal_[history().size()];
    if (!std::exchange(legal.known, true)) generate(legal.list);
    return legal.list;
  }

  std::optional<Outcome> outcome() const override {
    if (std::optional<Outcome> shown = outcome_of(now())) return shown;
    if (!has_a_move()) return no_moves(now());
    if (std::optional<Outcome> repeated = line_.outcome_by_repetition()) return repeated;
    if (line_.plies() >= max_plies_) return Outcome::draw("move limit");
    return std::nullopt;
  }

  bool can_win(Side side) const override {
    if constexpr (HasCanWin<R>) return now().can_win(side);
    return true;
  }

  void push(Move move) override {
    line_.push(move);
    if (history().size() < legal_.size()) legal_[history().size()].known = false;
  }
  bool push_null() override {
    const bool allowed = HasPlayNull<R> && !is_mid_turn(now()) && !in_check(now());
    if (allowed) push(null_move);
    return allowed;
  }
  void pop() override { line_.pop(); }
  MoveSpan history() const override { return line_.moves(); }

  std::uint64_t hash() const override { return now().hash(); }

  std::optional<int> evaluate() const override {
    if (!network_) network_ = default_network_for(*this);
    return evaluate_with(*network_);
  }
  std::optional<int> evaluate_without_network() const override { return evaluate_with(nullptr); }

  Blend count_terms([[maybe_unused]] Tally& tally) const override {
    if constexpr (HasTerms<R>) return now().count_terms(tally);
    return {};
  }

  bool prefers_own_evaluation() const override { return detail::prefers_own_evaluation(now()); }

  std::optional<FeatureSet> feature_set() const override {
    if constexpr (HasFeatureSet<R>) return now().feature_set();
    return std::nullopt;
  }
  void features([[maybe_unused]] Side viewer, [[maybe_unused]] Features& features) const override {
    if constexpr (HasFeatures<R>) now().features(viewer, features);
  }
  bool change_features([[maybe_unused]] Move move, [[maybe_unused]] Side viewer,
                       [[maybe_unused]] Features& features) const override {
    if (is_null(move) || line_.joins_steps()) return false;
    if constexpr (HasChangeFeatures<R>) now().change_features(move, viewer, features);
    return HasChangeFeatures<R>;
  }
  Symmetries symmetries() const override {
    if constexpr (HasSymmetries<R>) return now().symmetries();
    return {};
  }

  bool is_quiet(Move move) const override {
    bool quiet = is_mid_turn(now()) || can_stand_pat(now());
    if (!HasIsNoisy<R> && !is_null(move) && is_inferred_capture(*this, move)) return false;
    if (is_null(move) || !line_.joins_steps())
      return quiet && (is_null(move) || !is_noisy(now(), move));
    R after = now();
    if constexpr (HasSteps<R>)
      play_turn(after, move, [&](const R& at, Move step) { quiet = quiet && !is_noisy(at, step); });
    return quiet;
  }

  std::uint64_t perft(int depth) const override {
    return Perft<R>(line_.seen()).count(now(), depth);
  }

  std::string text() const override { return now().text(); }
  std::string standard_text() const override {
    if constexpr (HasStandardText<R>) return now().standard_text();
    return text();
  }
  std::optional<int> move_number() const override {
    if constexpr (HasMoveNumber<R>) return now().move_number();
    return std::nullopt;
  }
  std::string notate(Move move) const override {
    if (is_null(move)) return "--";
    return spell(move, [](const R& at, Move step) { return at.notate(step); });
  }
  std::string token(Move move) const override {
    if (is_null(move)) return "0000";
    return spell(move, [](const R& at, Move step) { return detail::token(at, step); });
  }

  MoveReading read_move(std::string_view text) const override {
    if (const std::optional<Move> move = read_move_quickly(text)) return {{*move}};
    const std::string plain = plain_move_text(text);
    MoveReading reading = read_by_the_rules(plain);
    if (reading.matches.empty() && !line_.joins_steps())
      reading.matches = match_spelling(*this, plain).matches;
    if (!reading.matches.empty()) return reading;
    const std::string_view bare = without_move_number(plain);
    if (bare.size() < plain.size()) return read_move(bare);
    return reading;
  }

  std::optional<Move> read_move_quickly([[maybe_unused]] std::string_view text) const override {
    if constexpr (HasQuickRead<R> && !HasSteps<R> && !HasSuperko<R>) {
      if (!has_winner(now())) return now().read_move_quickly(text);
    }
    return std::nullopt;
  }

  View view() const override {
    View view = now().view();
    if constexpr (HasMargin<R>) {
      const PerSide<double> scores = now().scores();
      if (view.tallies.empty() && ability<ability::Margin>() != nullptr)
        view.tallies = {{"score", Side::first, scores.first},
                        {"score", Side::second, scores.second}};
    }
    return view;
  }
  Paths paths(Move move) const override {
    if (is_null(move)) return Paths(1);
    if constexpr (HasSteps<R>) {
      if (line_.joins_steps()) return {path_of_turn(now(), move)};
    }
    return now().paths(move);
  }

  std::optional<std::uint64_t> polyglot_key() const override {
    if constexpr (HasPolyglotKey<R>) return now().polyglot_key();
    return std::nullopt;
  }
  std::uint16_t polyglot_move([[maybe_unused]] Move move) const override {
    if constexpr (HasPolyglotMove<R>) return now().polyglot_move(move);
    return 0;
  }

 private:
  struct LegalMoves {
    MoveList list;
    bool known = false;
  };

  const R& now() const { return line_.now(); }
  static bool is_null(Move move) { return Timeline<R>::is_null(move); }

  Move first_step(Move move) const {
    if constexpr (HasSteps<R>) {
      if (line_.joins_steps()) return split_turn(now(), move).front();
    }
    return move;
  }

  template <class Spell>
  std::string spell(Move move, const Spell& spell_step) const {
    if constexpr (HasSteps<R>) {
      if (line_.joins_steps()) return spell_turn(now(), move, spell_step);
    }
    return spell_step(now(), move);
  }

  MoveReading read_by_the_rules([[maybe_unused]] std::string_view text) const {
    if constexpr (HasSteps<R>) {
      if (line_.joins_steps()) {
        MoveReading reading;
        if (!has_winner(now())) reading.matches = TurnLister<R>().spelt(now(), text, line_.seen());
        prefer_exact_spelling(*this, text, reading.matches);
        return reading;
      }
    }
    if constexpr (HasReadMove<R>) return now().read_move(text, moves());
    return {};
  }

  // A turn that is begun can be finished, so there is no need to list them all.
  bool has_a_move() const {
    if (!line_.joins_steps() || HasSuperko<R>) return !moves().empty();
    scratch_.clear();
    now().moves(scratch_);
    return !scratch_.empty();
  }

  std::optional<int> evaluate_with(const Network* network) const {
    if (network == nullptr && !game_->has_evaluation()) return std::nullopt;
    if (!evaluation_) evaluation_ = std::make_unique<Evaluation<R>>(game_->default_weights());
    evaluation_->use(network);
    evaluation_->reset(now());
    return in_hundredths(network != nullptr ? evaluation_->evaluate(now())
                                            : evaluation_->evaluate_by_the_game(now()),
                         params_of<R>.unit);
  }

  void generate(MoveList& list) const {
    list.clear();
    if (has_winner(now())) return;
    if constexpr (HasSteps<R>) {
      if (line_.joins_steps()) return TurnLister<R>().add_all(now(), line_.seen(), list);
    }
    generate_compactly(list);
    remove_superko_moves(now(), line_.seen(), list);
    if (HasSteps<R> && !only_.empty()) keep_allowed_steps(list);
  }

  // A generator may ask for room for its worst case, which is too much to keep for every ply.
  void generate_compactly(MoveList& list) const {
    constexpr std::size_t modest_room = 64;
    if (!wants_much_room_) {
      now().moves(list);
      wants_much_room_ = list.capacity() > modest_room;
      return;
    }
    scratch_.clear();
    now().moves(scratch_);
    list.commit(std::ranges::copy(scratch_, list.room_for(scratch_.size())).out);
  }

  void keep_allowed_steps(MoveList& list) const {
    if (history().size() < only_from_) return;
    const MoveSpan taken = history().subspan(only_from_);
    std::vector<Move> allowed;
    for (const MoveSpan turn : only_) {
      if (turn.size() > taken.size() && std::ranges::equal(turn.first(taken.size()), taken))
        allowed.push_back(turn[taken.size()]);
    }
    if (allowed.empty()) return;  // that turn is over
    list.commit(std::remove_if(list.begin(), list.end(),
                               [&](Move step) { return std::ranges::count(allowed, step) == 0; }));
  }

  const Game* game_;
  std::shared_ptr<const Options> options_;
  std::size_t max_plies_;
  Timeline<R> line_;
  std::vector<std::vector<Move>> only_;
  std::size_t only_from_ = 0;
  mutable std::vector<LegalMoves> legal_;  // by ply; kept across pops for their storage
  mutable MoveList scratch_;
  mutable bool wants_much_room_ = false;
  mutable std::unique_ptr<Evaluation<R>> evaluation_;
  mutable std::optional<const Network*> network_;  // once it has been looked for
};

/// Throws std::bad_cast for a state of another game.
template <class R>
const RulesState<R>& rules_state(const State& state) {
  return dynamic_cast<const RulesState<R>&>(state);
}

template <class R>
std::span<const R> positions_of(const State& state) {
  return rules_state<R>(state).timeline().positions();
}

template <class R>
std::unique_ptr<State> make_state(const R& position, const State& like) {
  return rules_state<R>(like).with(Timeline<R>(position));
}

}  // namespace ply::detail

namespace ply::ability {

template <class R>
struct Steps::For final : Steps {
  std::unique_ptr<State> in_steps(const State& turns, MoveSpan only) const override {
    const detail::RulesState<R>& whole = detail::rules_state<R>(turns);
    std::vector<std::vector<Move>> allowed;
    for (const Move turn : only) allowed.push_back(split(turns, turn));
    auto steps = whole.with(whole.timeline().in_steps());
    steps->allow_only(std::move(allowed));
    return steps;
  }
  bool is_mid_turn(const State& steps) const override {
    return position_of<R>(steps).turn_goes_on();
  }
  std::vector<Move> split(const State& turns, Move turn) const override {
    return detail::split_turn(position_of<R>(turns), turn);
  }
  std::vector<Move> join(const State& turns, MoveSpan steps) const override {
    return detail::join_steps(position_of<R>(turns), steps);
  }
};

template <class R>
struct Superko::For final : Superko {
  std::unique_ptr<State> without_history(const State& state) const override {
    return state_at(position_of<R>(state), state);
  }
};

}  // namespace ply::ability
